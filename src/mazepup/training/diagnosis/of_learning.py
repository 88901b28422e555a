"""What can be read from how the training has gone."""

from math import ceil

from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import number, percent, sentences
from mazepup.basics.world_info import info_of
from mazepup.learning.choosing import CHOICE_SETTINGS
from mazepup.learning.codes import GOAL
from mazepup.learning.schedule import Schedule
from mazepup.learning.solver.policies import chance_of_goal
from mazepup.training import defaults
from mazepup.training.diagnosis.case import Case
from mazepup.training.diagnosis.finding import Diagnosis, Fix
from mazepup.training.diagnosis.of_rewards import arrivals_in_words
from mazepup.training.diagnosis.of_settings import is_mostly_cut_off, is_short_sighted, share_cut_off
from mazepup.training.endings import has_routes
from mazepup.training.replay.lost import Lost
from mazepup.training.results.solution import Solution

ONE_STEP = ("q-learning", "sarsa", "expected-sarsa", "double-q")  # Each step changes one value, from the next one.


def all_is_well(case: Case) -> Diagnosis | None:
    """The referee passes it."""
    verdict = case.verdict
    if not verdict.learnt or (case.model.chancy and is_short_sighted(case)):
        return None
    if is_mostly_cut_off(case) and case.settings.step_limit < defaults.step_limit_for(case.model):
        return None
    if not verdict.is_near_the_best and verdict.is_safer_than_the_best:
        return _safe(case)
    headline = phrase("Nothing is wrong: it has learnt.")
    if verdict.is_the_best:
        headline = phrase("Nothing is wrong: it is as good as the best.")
    told, starts = sentences(phrase(case.info.made_for), _how_it_does(case)), case.model.start_endings
    if case.has_goal and (lost := len(starts) - len(case.survey.routed) - starts.count(GOAL)):
        cut_off = phrase(
            "From {lost:,} of the {starts:,} starts, the goal cannot be reached.", lost=lost, starts=len(starts)
        )
        told = sentences(told, cut_off)
    return case.found("none", headline, told, None, route=case.route)


def _how_it_does(case: Case) -> str:
    """Its route or, where one route would mislead, what comes of many."""
    typical = case.route.finished and case.route.is_typical
    cut_off = share_cut_off(case) >= 0.01
    typical = typical and not case.verdict.is_mixed and has_routes(case.world)
    if not has_routes(case.world) and not case.has_goal:
        return "" if case.verdict.any_policy_will_do and case.info.made_for else _what_it_chooses(case)
    if not case.verdict.has_luck or (
        case.has_goal and typical and max(case.model.flat.endings) <= GOAL and not cut_off
    ):
        return case.route.sentence(phrase("Its route"))
    luck = phrase("Luck plays a part here.")
    if not case.has_goal:
        if not case.route.actions:
            return luck
        state = _in_words(case, case.model.states[case.start])
        return sentences(luck, phrase("In {state}, it chooses {action}.", state=state, action=case.route.actions[0]))
    if case.arrivals_within_limit is None:
        share = percent(chance_of_goal(case.survey, case.policy))
        chance = phrase("With no step limit, it reaches the goal in {share} of episodes.", share=share)
    else:
        chance = phrase("It reaches the goal in {share} of episodes.", share=percent(case.arrivals_within_limit))
    route = case.route.sentence(phrase("Its route")) * typical
    return sentences(route, luck, chance, phrase("The step limit cuts some off.") * cut_off)


def _what_it_chooses(case: Case) -> str:
    """All of its policy if that is short, and otherwise how much of it is exactly right."""
    model = case.model
    choosing = [state for state, actions in enumerate(model.actions) if len(actions) > 1]
    if not choosing:
        return phrase("There is no choice to make in this world.")
    if len(choosing) <= 3:
        return sentences(
            *(
                phrase(
                    "In {state}, it chooses {action}.",
                    state=_in_words(case, model.states[state]),
                    action=model.actions[state][case.policy(state)],
                )
                for state in choosing
            )
        )
    right = sum(not case.is_poor(state, case.policy(state)) for state in choosing)
    return phrase("It chooses a best action in {right:,} of {states:,} states.", right=right, states=len(choosing))


def _in_words(case: Case, state: object) -> str:
    words = case.info.in_words
    if words:
        return str(words(state))
    return str(state) if isinstance(state, tuple) else phrase("state {state!r}", state=state)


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
                where = _in_words(case, state)
                explanation = sentences(
                    phrase("In {state}, it was scolded for choosing {action}.", state=where, action=action)
                    if scolded
                    else phrase("In {state}, it was taught to choose {action}.", state=where, action=action),
                    phrase("The best action there is {action}.", action=best.policy[state]),
                    phrase("Help is trusted more than its own tries, so bad help can be worse than none."),
                )
                headline, fix = phrase("It is following bad help."), Fix(undo_help=len(deeds) - place)
                return case.found("bad-help", headline, explanation, fix, route=case.route, states=[state])
    return None


def world_changed(case: Case) -> Diagnosis | None:
    """The table was learnt in a world that has since been edited."""
    edits, episodes = case.agent.past.diary.world_edits, len(case.history)
    if not edits:
        return None
    if _goal_keeps_moving(case):
        explanation = phrase(
            "The state says only where the pup is, not where the goal is. So each square has one best move, "
            "whichever way the goal has gone. Keep the goal still, or write a world whose state includes it."
        )
        return case.found(
            "moving-goal", phrase("The goal keeps moving, and the agent cannot see it."), explanation, Fix(forget=True)
        )
    since = episodes - edits[-1]
    if since > edits[-1] or (case.history.arrivals() if case.has_goal else episodes) <= since + 5:
        return None
    explanation = plural(
        "Its table was learnt before the edit, and it has had {n} episode since. It has no map: it finds "
        "out about a change only by running into it.",
        "Its table was learnt before the edit, and it has had {n} episodes since. It has no map: it "
        "finds out about a change only by running into it.",
        since,
    )
    return case.found("world-changed", phrase("The world has changed since it learnt."), explanation, Fix(forget=True))


def rules_changed(case: Case) -> Diagnosis | None:
    """The world has changed by itself, and the agent still goes by what it learnt before."""
    info, since = case.info, case.agent.steps - case.info.changes_at
    if not info.what_changed or since < 0:
        return None
    explanation = plural(
        "It has taken {n} step since. It finds out about a change only by trying the actions that lead there.",
        "It has taken {n} steps since. It finds out about a change only by trying the actions that lead there.",
        since,
    )
    fix = Fix() if case.agent.method == "dyna-q-plus" else Fix(agent={"method": "dyna-q-plus"})
    if case.agent.learner.takes_features:  # Dyna-Q+ keeps a table.
        fix = Fix(agent=dict.fromkeys(case.given.keys() & {"features"}) | {"method": "dyna-q-plus"}, forget=True)
    told = sentences(info.what_changed(), explanation, case.both_routes())
    return case.found("world-changed", phrase("The world has changed since it began to learn."), told, fix)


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
    method = "sarsa" if case.agent.is_on_policy else "q-learning"
    fix = Fix(agent={"rule": None} if case.agent.rule else {"method": method}, forget=True)
    if changes_nothing(case):
        headline = phrase("Your method has not changed any value.")
        duty = phrase("It must write its new value into agent.table.")
        if case.agent.rule:
            headline = phrase("Your rule has not changed any value.")
            duty = phrase("It must give back a new value, not old.")
        same = plural(
            "After {n} step, every value is still as it began.",
            "After {n} steps, every value is still as it began.",
            case.agent.steps,
        )
        return case.found("own-rule", headline, sentences(same, duty), fix)
    if not case.has_had_time(case.rate or 0.5):
        return None
    if not (enough := case.episodes_for(case.agent.method if case.agent.rule else method, len(case.history))):
        return None
    episodes = plural("{n} episode", "{n} episodes", enough)
    rival = phrase(
        "With the same settings, the built-in {method} learnt within {episodes}.", method=method, episodes=episodes
    )
    check = phrase("Check how yours treats an ending, and whether it explores.")
    if case.verdict.chooser.gives_chances:
        check = phrase(
            "A method that learns its policy directly often needs far more, so first try training for longer."
        )
    elif case.agent.rule:
        rival = phrase("With the same settings, the usual rule learnt within {episodes}.", episodes=episodes)
        check = phrase(
            "Check that yours moves old part of the way towards reward + gamma * best_next. agent.explain() "
            "shows what it did with the last step."
        )
    return case.found("own-rule", _not_learnt(case), sentences(rival, check), fix)


def _not_learnt(case: Case) -> str:
    if case.agent.rule and case.has_goal:
        return phrase("Your rule has not learnt the best route.")
    if case.agent.rule:
        return phrase("Your rule has not learnt the best policy.")
    if case.has_goal:
        return phrase("Your method has not learnt the best route.")
    return phrase("Your method has not learnt the best policy.")


def goes_by_chance(case: Case) -> Diagnosis | None:
    """Its policy gives chances, so what is known about tables does not apply."""
    if not case.verdict.chooser.gives_chances or not case.agent.steps:
        return None
    if case.best_choices_missed and case.wrong_turn:
        where = _in_words(case, case.wrong_turn[0])
        explanation = phrase("In {where}, its likeliest action is not a best one.", where=where)
    elif case.best_choices_missed:
        explanation = phrase("In some states, its likeliest action is not the best one.")
    else:
        explanation = phrase("Its likeliest actions are the best ones, but it takes the others too often.")
    explanation = sentences(explanation, case.agent.in_force.warning)
    return case.found("too-little-training", phrase("Its policy is not the best yet."), explanation, Fix())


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
    allows = phrase(
        "The {method} method learns the value of what it really does, so it allows for its own random steps.",
        method=case.agent.method,
    )
    if case.is_own:
        allows = phrase("Your method learns the value of what it really does, so it allows for its own random steps.")
    headline = phrase("It has learnt a safe policy, not the best one.")
    if case.has_goal:
        headline = phrase("It has learnt a safe route, not the best one.")
    fix = Fix(agent={"method": "q-learning"}, forget=True)
    return case.found("plays-safe", headline, sentences(allows, phrase("Q-learning does not.")), fix)


def too_little_exploring(case: Case) -> Diagnosis | None:
    """It has settled on a route, and hardly tries the better one."""
    explore, rate, path, chancy = case.explore, case.rate, case.path, case.model.chancy
    if explore >= 0.9 or not case.history or case.verdict.chooser.gives_chances or not case.best_choices_missed:
        return None
    if case.agent.learner.starts_anywhere and not explore:
        return None  # Its starts go on trying every action in every state.
    well_worn = min((case.tries(state, case.policy(state)) for state in path.states), default=0)
    least, best_action = min(case.best_choices_missed, key=lambda choice: case.tries(*choice))
    tried = case.tries(least, best_action)
    settled = well_worn >= max(15, 1.5 * len(path.states) / max(rate, 1e-9)) and not (chancy and tried > well_worn / 10)
    in_a_rut = case.has_had_time(rate) if chancy else len(set(case.history.steps[-5:])) == 1
    stuck = explore <= 0.02 and not case.agent.learner.choice and len(case.history) >= 10 and in_a_rut
    lost = case.has_goal and path.ending != GOAL
    if not (settled or stuck) or (lost and not (stuck and case.has_had_time(rate))):
        return None

    state, action = case.model.states[least], case.model.actions[least][best_action]
    where = _in_words(case, state)
    better = phrase("In {state}, the best action is {action}, which it has never tried.", state=where, action=action)
    if tried:
        better = plural(
            "In {state}, the best action is {action}, which it has tried only {n} time.",
            "In {state}, the best action is {action}, which it has tried only {n} times.",
            tried,
            state=where,
            action=action,
        )
    headline = phrase("It explores too little: it keeps to actions that are not the best.")
    if case.has_goal and not lost:
        headline = phrase("It explores too little: it keeps to the first route that it found.")
    if isinstance(case.agent.explore, Schedule) and explore < case.settings.explore_at(0):
        headline = phrase("Exploring stopped early: it has already fallen to {explore}.", explore=number(explore))
    # Half-random steps stray only a little way from a known route, and wholly random ones get lost in a large world.
    fix = Fix(agent={"explore": 0.5 if (case.length <= 8 or chancy) and explore < 0.3 else 1.0})
    if names := CHOICE_SETTINGS[case.agent.in_force.choice]:
        fix = Fix(agent={name: min(1e9, 5 * getattr(case.agent, name) or 1.0) for name in names})
    elif case.length > 60 and not chancy:
        fix = Fix(agent={"start_value": float(ceil(max(case.best.values) + 1))}, forget=True)
    elif case.agent.is_on_policy:  # More random steps would only make it more careful.
        fix = Fix(agent={**fix.agent, "method": "q-learning"}, forget=True)
    explanation, states = sentences(case.both_routes(), better), [*case.wrong_turn, state]
    return case.found("too-little-exploring", headline, explanation, fix, route=case.route, states=states)


def method_stuck(case: Case) -> Diagnosis | None:
    """Another method has had many times the training that Q-learning needs, so more is poor advice."""
    weak_point = case.agent.learner.weak_point(has_chance=case.model.chancy)
    if not weak_point or not case.has_had_time(case.rate / 20):
        return None
    if not (enough := case.episodes_for("q-learning", len(case.history) // 4)):
        return None
    headline, fix = (
        phrase("The {method} method is stuck here.", method=case.agent.method),
        Fix(agent={"method": "q-learning"}, forget=True),
    )
    rival = plural(
        "With the same settings, Q-learning learnt within {n} episode.",
        "With the same settings, Q-learning learnt within {n} episodes.",
        enough,
    )
    return case.found("method-stuck", headline, sentences(weak_point, rival), fix)


def too_little_training(case: Case) -> Diagnosis:
    """Nothing else is wrong."""
    if case.agent.past.diary.lost_because == Lost.ELSEWHERE:
        headline = phrase("This table does not give the best policy yet.")
        return case.found("too-little-training", headline, case.both_routes(), Fix())
    if not case.agent.steps:
        explanation = phrase("It has not taken a step yet, so its values are only starting guesses.")
        return case.found("too-little-training", phrase("It has not trained yet."), explanation, Fix())
    had = plural("It has had {n} episode.", "It has had {n} episodes.", len(case.history))
    told = [arrivals_in_words(case) if case.has_goal else had]
    if case.model.chancy:
        told += [phrase("Luck plays a part here, so an action needs many tries to show what it is worth.")]
        if case.agent.steps >= defaults.budget_for(case.world, case.model) // 2:
            told += [phrase("After this many, what is left is hard to see, and learning it may take very much longer.")]
    elif case.has_goal and case.agent.method in ONE_STEP and not case.agent.learner.takes_decimals:
        spreading = plural(
            "News of the goal spreads back about one step in each episode, and the best route takes {n} step.",
            "News of the goal spreads back about one step in each episode, and the best route takes {n} steps.",
            len(case.best_path(case.best.gamma).rewards),
        )
        told += [spreading]
    return case.found("too-little-training", phrase("It needs more training."), sentences(*told), Fix())
