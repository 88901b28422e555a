"""What the status line says about an agent. Each is worked out from the agent as it is now."""

from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import number, sentences
from mazepup.basics.world_info import info_of
from mazepup.lab.activity import Status
from mazepup.training.agent import Agent
from mazepup.training.endings import ending_sentence, has_goal, has_routes, why_no_route
from mazepup.training.results.route import Route
from mazepup.training.trainer import Training
from mazepup.training.verdict import Verdict, has_learnt


def misses(agent: Agent, route: Route) -> bool:
    """Whether there is a goal, and the route does not get there."""
    return not route.finished and has_goal(agent.world)


def route_in_words(route: Route, subject: str = "") -> str:
    """Say how a route ends. A headline leaves out the reward, which is below zero even on many a best route."""
    return sentences(route.ending(subject or phrase("Its route")), route.caveat())


def reach_in_words(agent: Agent, squares: int) -> str:
    """Say why the goal cannot be reached, when the pup can get to so many squares."""
    reach = phrase("The pup is shut in.") if squares == 1 else phrase("The pup can only get to the shaded squares.")
    return why_no_route(agent.world) or reach


def favourite_arm(agent: Agent) -> str:
    bandit = info_of(agent.world).bandit
    assert bandit is not None
    if agent.learner.gives_chances:
        arm = agent.policy[bandit.start]
        return plural(
            "After {n} pull, {arm} has the best chance.",
            "After {n} pulls, {arm} has the best chance.",
            len(agent.history),
            arm=arm,
        )
    return plural(
        "After {n} pull, {arm} has the highest estimate.",
        "After {n} pulls, {arm} has the highest estimate.",
        len(agent.history),
        arm=agent.policy[bandit.start],
    )


def before_training(agent: Agent, news: str) -> Status:
    if warning := agent.in_force.warning:
        return Status(news or phrase("This may not go well."), sentences(warning, phrase("You can train it anyway.")))
    if info_of(agent.world).bandit:
        return Status(news or phrase("Which arm pays most?"), phrase("Press Watch to see one pull, or Train for many."))
    if not has_routes(agent.world):
        question = phrase(info_of(agent.world).made_for) or phrase("Can it learn the best action in each state?")
        return Status(news or question, phrase("Press Watch to see one try, or Train for many."))
    return Status(
        news or phrase("Can the pup learn the way?"), phrase("Press Watch to see one try, or Train for many.")
    )


def as_it_stands(agent: Agent, route: Route, news: str) -> Status:
    """For an agent that has had some training."""
    if info_of(agent.world).bandit:
        return Status(favourite_arm(agent), news)
    if not has_routes(agent.world) and agent.model:
        return Status(Verdict(agent, agent.model).standing(), news)
    if not route.is_typical and has_learnt(agent) and (diagnosis := agent.diagnose()).cause == "none":
        return Status(diagnosis.explanation, news)  # One unlucky route says little about a good policy.
    return Status(route_in_words(route), news, misses(agent, route))


def after_episode(agent: Agent) -> Status:
    row, step = agent.history[-1], agent.last_step
    if info_of(agent.world).bandit and step:
        if step.why == "exploring":
            news = phrase("Pull {pull:,}: it chose {arm}, at random.", pull=row.episode, arm=step.action)
        elif step.why == "by chance":
            news = phrase("Pull {pull:,}: it drew {arm}, by the arms' chances.", pull=row.episode, arm=step.action)
        elif step.why == "bonus":
            news = phrase(
                "Pull {pull:,}: it chose {arm}, for its estimate and bonus.", pull=row.episode, arm=step.action
            )
        else:
            news = phrase("Pull {pull:,}: it chose {arm}, for its estimate.", pull=row.episode, arm=step.action)
        return Status(news, sentences(phrase("That paid {reward:.2f}.", reward=step.reward), favourite_arm(agent)))
    subject = phrase("Episode {episode:,}", episode=row.episode)
    return Status(
        ending_sentence(agent.world, subject, row.stopped_by, row.steps),
        phrase("Total reward: {reward}. Press Train for many episodes.", reward=number(row.reward)),
    )


def after_test(agent: Agent, route: Route) -> Status:
    detail = phrase("Total reward: {reward}. No number in the table changed.", reward=number(route.reward))
    if route.luck:
        longest = route.steps if route.finished else agent.step_limit
        detail = agent.test(max(1, min(100, 5000 // max(1, longest)))).sentence()
    if not has_routes(agent.world):
        return Status(route.sentence(phrase("The test")), detail)
    return Status(route_in_words(route, phrase("In the test, the pup")), detail, misses(agent, route))


def after_training(training: Training, route: Route, squares: int) -> Status:
    agent = training.agent
    diagnosis = agent.diagnose()
    if diagnosis.cause in ("none", "no-exact-answer"):
        is_enough = route.is_typical and has_routes(agent.world)
        news = diagnosis.explanation if diagnosis.cause == "none" and not is_enough else route_in_words(route)
        news = favourite_arm(agent) if info_of(agent.world).bandit else news
        return Status(news, sentences(training.summary(), diagnosis.verdict))
    if diagnosis.cause == "no-route":
        detail = sentences(phrase("More training cannot help."), reach_in_words(agent, squares))
    elif diagnosis.cause == "plays-safe":
        detail = sentences(training.summary(), route_in_words(route), phrase("Press Why? to see more."))
    else:
        if training.hopeless:
            tried = plural(
                "It stopped early, after {n} episode.", "It stopped early, after {n} episodes.", training.episodes
            )
        else:
            tried = plural("It tried for {n} episode.", "It tried for {n} episodes.", training.episodes)
        detail = sentences(tried, phrase("Press Why? to see what would help."))
    return Status(diagnosis.headline, detail, trouble=True)
