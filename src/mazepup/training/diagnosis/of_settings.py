"""Settings that keep an agent from learning, however long it trains."""

from bisect import bisect_left
from math import isfinite

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import number, percent, sentences
from mazepup.learning.codes import LOOP, STEP_LIMIT
from mazepup.learning.solver.best import Best, best_of
from mazepup.learning.solver.policies import chance_of_goal, choices_reached, cut_short, depths_of, policy_of
from mazepup.learning.solver.referee import value_referee
from mazepup.training import defaults
from mazepup.training.diagnosis.case import Case
from mazepup.training.diagnosis.finding import Diagnosis, Fix
from mazepup.training.diagnosis.of_rewards import arrivals_in_words

TOO_FEW_STEPS = {  # By whether there is a goal, and whether it may need still more.
    (True, False): deferred("Each episode is cut off after {steps}, but the best route takes {needed:,}."),
    (True, True): deferred("Each episode is cut off after {steps}, but the best route takes at least {needed:,}."),
    (False, False): deferred("Each episode is cut off after {steps}, but the best policy needs {needed:,}."),
    (False, True): deferred("Each episode is cut off after {steps}, but the best policy needs at least {needed:,}."),
}


def not_learning(case: Case) -> Diagnosis | None:
    """The learning rate is 0."""
    if case.rate or case.agent.rule or case.is_own:
        return None
    explanation = phrase("Each guess moves none of the way towards its target, so the table stays just as it is.")
    return case.found(
        "not-learning", phrase("The learning rate is 0, so it is not learning."), explanation, _usual_rate(case)
    )


def steps_needed(case: Case) -> int:
    """How long an episode must be allowed to be, for the best policy to be learnt. It is 0 if that is not known."""
    paths = [] if case.model.chancy else [path for path in case.verdict.routes.paths if path.ending != LOOP]
    if paths or case.has_goal:
        return max((len(path.rewards) for path in paths), default=case.survey.shortest or 0)
    # States beyond the limit are never learnt about. See whether the best that can be learnt without them will do.
    limit, referee = case.settings.step_limit, value_referee(case.model, case.settings.gamma)
    if len(case.model.states) <= limit or (depths := depths_of(case.model))[-1] < limit:
        return 0
    seen = bisect_left(depths, limit)
    blinkered = policy_of(Best(cut_short(case.survey, seen, referee.gamma * case.agent.start_value), referee.gamma))
    if referee.is_close(referee.worth(lambda state: blinkered(state) if state < seen else case.policy(state))):
        return 0
    return 1 + max(depths[state] for state in choices_reached(case.survey, policy_of(referee.best)))


def share_cut_off(case: Case) -> float:
    """With chance: the share of episodes that would reach the goal, but for the step limit."""
    if not (case.has_goal and case.model.chancy) or case.arrivals_within_limit is None:
        return 0.0
    return chance_of_goal(case.survey, case.policy) - case.arrivals_within_limit


def is_mostly_cut_off(case: Case) -> bool:
    """Whether its policy is good enough, but the step limit stops it more often than it arrives."""
    return case.verdict.learnt and share_cut_off(case) > (case.arrivals_within_limit or 0) + 1e-9


def step_limit(case: Case) -> Diagnosis | None:
    """Episodes are cut off before the goal can be reached, or found."""
    limit, usual, needed = case.settings.step_limit, defaults.step_limit_for(case.model), steps_needed(case)
    fix = Fix(agent={"step_limit": max(usual, needed)})
    if limit < needed:
        route = case.best_route(case.best.gamma)
        headline = phrase("It runs out of steps before it can get to what pays best.")
        if case.has_goal:
            headline = phrase("It runs out of steps before it can reach the goal.")
        too_few = TOO_FEW_STEPS[case.has_goal, case.model.chancy or not route.finished]
        explanation = phrase(too_few, steps=plural("{n} step", "{n} steps", limit), needed=needed)
        return case.found("step-limit", headline, explanation, fix, states=route.states[limit : limit + 1], route=route)
    if is_mostly_cut_off(case) and limit < usual:
        explanation = sentences(
            phrase("It reaches the goal in {share} of episodes.", share=percent(case.arrivals_within_limit or 0)),
            plural(
                "Another {share} would get there, but they are cut off after {n} step.",
                "Another {share} would get there, but they are cut off after {n} steps.",
                limit,
                share=percent(share_cut_off(case)),
            ),
        )
        return case.found(
            "step-limit", phrase("It mostly runs out of steps before it reaches the goal."), explanation, fix
        )
    tight = case.has_goal and "step_limit" in case.given and limit < usual and len(case.history) >= 20
    if tight and case.recent_share(STEP_LIMIT) > 0.5 and case.rate >= 0.1 and not is_short_sighted(case):
        explanation = sentences(
            arrivals_in_words(case),
            plural("Most are cut off after {n} step.", "Most are cut off after {n} steps.", limit),
            phrase("Longer episodes would help."),
            phrase("So would a cost for each step, or a smaller maze.") * bool(case.info.maze),
        )
        return case.found("step-limit", phrase("It runs out of steps before it finds the goal."), explanation, fix)
    return None


def is_short_sighted(case: Case) -> bool:
    """Whether gamma makes a worse route the best one, or leaves so little of the goal that rounding loses it."""
    gamma = case.settings.gamma
    if case.model.chancy and not case.has_goal:
        return False  # There, gamma is part of the question, and the referee takes it as given.
    return gamma < case.usual_gamma and (not defaults.is_far_sighted(case.model, gamma) or _is_lost(case, 3e-15))


def _is_lost(case: Case, least: float) -> bool:
    """Whether the goal adds less than this share to the value of the start."""
    gamma, steps = case.settings.gamma, case.survey.shortest or 1
    value = abs(best_of(case.model, gamma).values[case.start])
    return gamma ** (steps - 1) * case.survey.scale <= least * value * 20 and steps > 1


def gamma_too_low(case: Case) -> Diagnosis | None:
    """Later rewards count for too little."""
    return _about_gamma(case) if is_short_sighted(case) else None


def gamma_too_faint(case: Case) -> Diagnosis | None:
    """It has had time to learn and has not, and very little of the goal reaches the start."""
    faint = case.has_goal and case.settings.gamma < case.usual_gamma and case.settings.gamma**case.length < 1e-4
    return _about_gamma(case) if faint and case.has_had_time(case.rate) else None


def _about_gamma(case: Case) -> Diagnosis:
    gamma, model = case.settings.gamma, case.model
    steps = case.length if model.chancy else max(1, len(case.best_path(case.best.gamma).rewards))
    left = gamma ** (steps - 1)
    fields = {"gamma": number(gamma, 6), "steps": plural("{n} step", "{n} steps", steps)}
    if left >= 1e-4:
        counts = phrase(
            "At gamma {gamma}, a reward {steps} away counts for {percentage}% of its size.",
            percentage=number(100 * left, 2),
            **fields,
        )
    else:
        counts = phrase("At gamma {gamma}, a reward {steps} away counts for almost nothing.", **fields)
    if not isfinite(best_of(model, 1.0).value) or defaults.is_far_sighted(model, gamma):
        result = phrase("So near the start, the right way and the wrong way look the same.")
    elif best_of(model, gamma).steps < best_of(model, 1.0).steps:
        result = phrase("So a nearer, poorer choice is worth more to it than the best one.")
    else:
        counts = phrase("At gamma {gamma}, later rewards and later costs count for less.", gamma=number(gamma, 6))
        result = phrase("So a policy that earns less in all is worth more to it than the best one.")
    length = plural("The best policy takes about {n} step.", "The best policy takes about {n} steps.", steps)
    explanation = sentences(length if model.chancy else "", counts, result)
    fix = Fix(agent={"gamma": case.usual_gamma}, forget=True)
    return case.found("gamma-too-low", phrase("Gamma is too low: far-off rewards hardly count."), explanation, fix)


def revisit_penalty(case: Case) -> Diagnosis | None:
    """A reward hangs on something that the state does not hold."""
    if not case.settings.revisit_reward or not case.has_had_time(case.rate):
        return None
    explanation = phrase(
        "The same step earns different rewards, depending on where the pup has already been. The table "
        "has one value for each square and move, so it cannot tell the two apart."
    )
    fix = Fix(world={"revisit_reward": 0.0}, forget=True)
    return case.found(
        "revisit-penalty", phrase("The revisit penalty keeps the values from settling."), explanation, fix
    )


def learning_rate_too_high(case: Case) -> Diagnosis | None:
    """In a world with chance, each piece of luck throws the values about."""
    rate = case.rate
    if not case.model.chancy or case.settings.patience or rate < 0.3 or not case.has_had_time(rate):
        return None
    if case.agent.learner.has_preferences or (rate < 0.6 and _keeps_to_a_poorer_exit(case)):
        return None
    explanation = phrase(
        "This world has luck in it. At a learning rate of {rate}, one lucky or unlucky step moves a "
        "value {other_rate} of the way. A lower rate averages the luck out.",
        rate=number(rate),
        other_rate=percent(rate),
    )
    fix = Fix(agent={"learning_rate": 0.1})
    return case.found(
        "learning-rate-too-high", phrase("The learning rate is too high: the values jump about."), explanation, fix
    )


def _keeps_to_a_poorer_exit(case: Case) -> bool:
    return case.route.finished and case.route.states[-1] != case.best_route(case.best.gamma).states[-1]


def learning_rate_too_low(case: Case) -> Diagnosis | None:
    """It would have learnt by now at a usual rate."""
    rate = case.rate
    if "learning_rate" not in case.given or rate > (0.05 if case.model.chancy else 0.2) or not case.has_had_time(0.6):
        return None
    explanation = phrase(
        "Each guess moves only {rate}% of the way to its target, so news of a reward spreads slowly.",
        rate=number(100 * rate, 2),
    )
    return case.found(
        "learning-rate-too-low",
        phrase("The learning rate is too low: it learns slowly."),
        explanation,
        _usual_rate(case),
    )


def _usual_rate(case: Case) -> Fix:
    return Fix(agent={"learning_rate": 0.2 if case.model.chancy else 0.5})
