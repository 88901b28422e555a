"""What can be read from how the training has gone."""

from math import ceil

from mazepup.basics.words import count, number, percent
from mazepup.basics.world_info import info_of
from mazepup.learning.codes import GOAL
from mazepup.learning.schedule import Schedule
from mazepup.learning.solver.policies import chance_of_goal
from mazepup.training import defaults
from mazepup.training.diagnosis.case import Case
from mazepup.training.diagnosis.finding import Diagnosis, Fix
from mazepup.training.diagnosis.of_rewards import arrivals_in_words
from mazepup.training.diagnosis.of_settings import is_mostly_cut_off, is_short_sighted, share_cut_off
from mazepup.training.results.solution import Solution
from mazepup.training.storage.importing import ELSEWHERE


def all_is_well(case: Case) -> Diagnosis | None:
    """The referee passes it."""
    verdict = case.verdict
    if not verdict.learnt or (case.model.chancy and is_short_sighted(case)):
        return None
    if is_mostly_cut_off(case) and case.settings.step_limit < defaults.step_limit_for(case.model):
        return None
    if not verdict.is_near_the_best and verdict.is_safer_than_the_best:
        return _safe(case)
    headline = f"Nothing is wrong: it {'is as good as the best' if verdict.is_the_best else 'has learnt'}."
    told, starts = _how_it_does(case), case.model.start_endings
    if case.has_goal and (lost := len(starts) - len(case.survey.routed) - starts.count(GOAL)):
        told += f" From {lost:,} of the {len(starts):,} starts, the goal cannot be reached."
    return case.found("none", headline, told, None, route=case.route)


def _how_it_does(case: Case) -> str:
    """Its route or, where one route would mislead, what comes of many."""
    typical = case.route.finished and case.route.is_typical
    cut_off = share_cut_off(case) >= 0.01
    typical = typical and not case.verdict.is_mixed
    if not case.verdict.has_luck or (
        case.has_goal and typical and max(case.model.flat.endings) <= GOAL and not cut_off
    ):
        return case.route.sentence("Its route")
    if not case.has_goal:
        state = case.model.states[case.start]
        first = f" In {_in_words(case, state)}, it chooses {case.route.actions[0]}." if case.route.actions else ""
        return f"Luck plays a part here.{first}"
    if case.arrivals_within_limit is None:
        chance = f"With no step limit, it reaches the goal in {percent(chance_of_goal(case.survey, case.policy))}"
    else:
        chance = f"It reaches the goal in {percent(case.arrivals_within_limit)}"
    route = f"{case.route.sentence('Its route')} " * typical
    return f"{route}Luck plays a part here. {chance} of episodes." + " The step limit cuts some off." * cut_off


def _in_words(case: Case, state: object) -> str:
    words = case.info.in_words
    return str(words(state)) if words else str(state) if isinstance(state, tuple) else f"state {state!r}"


def bad_help(case: Case) -> Diagnosis | None:
    """It still takes a poor action that a person taught it, or shuns a best one for which it was scolded."""
    model, deeds = case.model, case.agent.past.coaching.deeds
    best = Solution(case.world, model, case.best)
    on_route = {model.states[state]: model.actions[state][case.policy(state)] for state in case.path.states}
    for place, deed in enumerate(deeds):
        for state, action in deed.moves if deed.kind != "taking over" else ():  # That is learnt from like any step.
            values = dict(best.table[state]) if state in on_route else {}
            if action not in values:
                continue
            is_poor = {each: value < max(values.values()) - 1e-9 * (1 + abs(value)) for each, value in values.items()}
            scolded = deed.kind == "scolding"
            if is_poor[on_route[state]] and (not is_poor[action] if scolded else on_route[state] == action):
                taught = "was scolded for choosing" if scolded else "was taught to choose"
                explanation = (
                    f"In {_in_words(case, state)}, it {taught} {action}. "
                    f"The best action there is {best.policy[state]}. "
                    "Help is trusted more than its own tries, so bad help can be worse than none."
                )
                headline, fix = "It is following bad help.", Fix(undo_help=len(deeds) - place)
                return case.found("bad-help", headline, explanation, fix, route=case.route, states=[state])
    return None


def world_changed(case: Case) -> Diagnosis | None:
    """The table was learnt in a world that has since been edited."""
    edits, episodes = case.agent.past.diary.world_edits, len(case.history)
    if not edits:
        return None
    if _goal_keeps_moving(case):
        explanation = (
            "The state says only where the pup is, not where the goal is. So each square has one best move, "
            "whichever way the goal has gone. Keep the goal still, or write a world whose state includes it."
        )
        return case.found(
            "moving-goal", "The goal keeps moving, and the agent cannot see it.", explanation, Fix(forget=True)
        )
    since = episodes - edits[-1]
    if since > edits[-1] or (case.history.arrivals() if case.has_goal else episodes) <= since + 5:
        return None
    explanation = (
        f"Its table was learnt before the edit, and it has had {count(since, 'episode')} since. "
        "It has no map: it finds out about a change only by running into it."
    )
    return case.found("world-changed", "The world has changed since it learnt.", explanation, Fix(forget=True))


def _goal_keeps_moving(case: Case) -> bool:
    goals = {change.episodes: info_of(change.world).goal for change in case.agent.past.diary.changes[-20:]}
    moments, places = list(goals), list(goals.values())
    moves = [moments[place] for place in range(1, len(places)) if places[place] != places[place - 1]]
    return len(moves) >= 5 and len(case.history) - moves[-5] <= 25


def changes_nothing(case: Case) -> bool:
    """Whether a user's own rule or method has been paid rewards for a while, and has left every value as it was."""
    if not (case.agent.rule or case.is_own) or len(case.history) < 3 or not any(case.history.rewards):
        return False
    return not case.verdict.chooser.gives_chances and case.agent.learner.is_blank() and bool(case.rate)


def own_rule(case: Case) -> Diagnosis | None:
    """A pupil's rule or method has not learnt, where a built-in one with the same training does."""
    if not (case.agent.rule or case.is_own):
        return None
    yours, method = "rule" if case.agent.rule else "method", "sarsa" if case.agent.is_on_policy else "q-learning"
    fix = Fix(agent={"rule": None} if case.agent.rule else {"method": method}, forget=True)
    if changes_nothing(case):
        duty = "give back a new value, not old" if case.agent.rule else "write its new value into agent.table"
        explanation = f"After {count(case.agent.steps, 'step')}, every value is still as it began. It must {duty}."
        return case.found("own-rule", f"Your {yours} has not changed any value.", explanation, fix)
    if not case.has_had_time(case.rate or 0.5):
        return None
    if not (enough := case.episodes_for(case.agent.method if case.agent.rule else method, len(case.history))):
        return None
    usual, check = f"the built-in {method}", "Check how yours treats an ending, and whether it explores."
    if case.verdict.chooser.gives_chances:
        check = "A method that learns its policy directly often needs far more, so first try training for longer."
    elif case.agent.rule:
        usual = "the usual rule"
        check = (
            "Check that yours moves old part of the way towards reward + gamma * best_next. "
            "agent.explain() shows what it did with the last step."
        )
    explanation = f"With the same settings, {usual} learnt within {count(enough, 'episode')}. {check}"
    return case.found("own-rule", f"Your {yours} has not learnt the best {case.way}.", explanation, fix)


def goes_by_chance(case: Case) -> Diagnosis | None:
    """Its policy gives chances, so what is known about tables does not apply."""
    if not case.verdict.chooser.gives_chances or not case.agent.steps:
        return None
    if case.best_choices_missed and case.wrong_turn:
        where = _in_words(case, case.wrong_turn[0])
        explanation = f"In {where}, its likeliest action is not a best one."
    elif case.best_choices_missed:
        explanation = "In some states, its likeliest action is not the best one."
    else:
        explanation = "Its likeliest actions are the best ones, but it takes the others too often."
    return case.found("too-little-training", "Its policy is not the best yet.", explanation, Fix())


def plays_safe(case: Case) -> Diagnosis | None:
    """SARSA and its kin learn the best policy for an agent that keeps exploring, which is not quite the best."""
    verdict = case.verdict
    if not verdict.allows_for_exploring or case.explore <= 0.01:
        return None
    if not case.has_had_time(case.rate) or not verdict.is_safer_than_the_best:
        return None
    arrives = case.route.finished and case.route.states[-1] == case.best_route(case.best.gamma).states[-1]
    return _safe(case) if arrives or not case.has_goal else None


def _safe(case: Case) -> Diagnosis:
    method = "Your method" if case.is_own else f"The {case.agent.method} method"
    explanation = (
        f"{method} learns the value of what it really does, so it allows for its own random steps. Q-learning does not."
    )
    fix = Fix(agent={"method": "q-learning"}, forget=True)
    return case.found("plays-safe", f"It has learnt a safe {case.way}, not the best one.", explanation, fix)


def too_little_exploring(case: Case) -> Diagnosis | None:
    """It has settled on a route, and hardly tries the better one."""
    explore, rate, path, chancy = case.explore, case.rate, case.path, case.model.chancy
    if explore >= 0.9 or not case.history or case.verdict.chooser.gives_chances or not case.best_choices_missed:
        return None
    well_worn = min((case.tries(state, case.policy(state)) for state in path.states), default=0)
    least, best_action = min(case.best_choices_missed, key=lambda choice: case.tries(*choice))
    tried = case.tries(least, best_action)
    settled = well_worn >= max(15, 1.5 * len(path.states) / max(rate, 1e-9)) and not (chancy and tried > well_worn / 10)
    in_a_rut = case.has_had_time(rate) if chancy else len(set(case.history.steps[-5:])) == 1
    stuck = explore <= 0.02 and len(case.history) >= 10 and in_a_rut
    lost = case.has_goal and path.ending != GOAL
    if not (settled or stuck) or (lost and not (stuck and case.has_had_time(rate))):
        return None

    state, action = case.model.states[least], case.model.actions[least][best_action]
    how_often = f"tried only {count(tried, 'time')}" if tried else "never tried"
    better = f"In {_in_words(case, state)}, the best action is {action}, which it has {how_often}."
    habit = "the first route that it found" if case.has_goal and not lost else "actions that are not the best"
    headline = f"It explores too little: it keeps to {habit}."
    if isinstance(case.agent.explore, Schedule) and explore < case.settings.explore_at(0):
        headline = f"Exploring stopped early: it has already fallen to {number(explore)}."
    # Half-random steps stray only a little way from a known route, and wholly random ones get lost in a large world.
    fix = Fix(agent={"explore": 0.5 if (case.length <= 8 or chancy) and explore < 0.3 else 1.0})
    if case.length > 60 and not chancy:
        fix = Fix(agent={"start_value": float(ceil(max(case.best.values) + 1))}, forget=True)
    elif case.agent.is_on_policy:  # More random steps would only make it more careful.
        fix = Fix(agent={**fix.agent, "method": "q-learning"}, forget=True)
    explanation, states = f"{case.both_routes()} {better}".strip(), [*case.wrong_turn, state]
    return case.found("too-little-exploring", headline, explanation, fix, route=case.route, states=states)


def method_stuck(case: Case) -> Diagnosis | None:
    """Another method has had many times the training that Q-learning needs, so more is poor advice."""
    weak_point = case.agent.learner.weak_point(has_chance=case.model.chancy)
    if not weak_point or not case.has_had_time(case.rate / 20):
        return None
    if not (enough := case.episodes_for("q-learning", len(case.history) // 4)):
        return None
    headline, fix = f"The {case.agent.method} method is stuck here.", Fix(agent={"method": "q-learning"}, forget=True)
    rival = f"With the same settings, Q-learning learnt within {count(enough, 'episode')}."
    return case.found("method-stuck", headline, f"{weak_point} {rival}", fix)


def too_little_training(case: Case) -> Diagnosis:
    """Nothing else is wrong."""
    if case.agent.past.diary.lost_because == ELSEWHERE:
        headline = "This table does not give the best policy yet."
        return case.found("too-little-training", headline, case.both_routes(), Fix())
    if not case.agent.steps:
        explanation = "It has not taken a step yet, so its values are only starting guesses."
        return case.found("too-little-training", "It has not trained yet.", explanation, Fix())
    explanation = arrivals_in_words(case) if case.has_goal else f"It has had {count(len(case.history), 'episode')}."
    if case.model.chancy:
        explanation += " Luck plays a part here, so an action needs many tries to show what it is worth."
        if case.agent.steps >= defaults.budget_for(case.world, case.model) // 2:
            explanation += " After this many, what is left is hard to see, and learning it may take very much longer."
    elif case.has_goal:
        steps = count(len(case.best_path(case.best.gamma).rewards), "step")
        explanation += (
            f" News of the goal spreads back about one step in each episode, and the best route takes {steps}."
        )
    return case.found("too-little-training", "It needs more training.", explanation, Fix())
