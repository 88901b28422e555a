"""Why an agent with weights falls short: its values, its features, its chances, and its curve."""

from collections.abc import Callable
from itertools import combinations
from math import fsum
from typing import TYPE_CHECKING

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import number, percent, quoted, sentences
from mazepup.basics.world import State
from mazepup.learning.approximation.features import ONE_HOT, Tiles
from mazepup.learning.deep.actor import ActorLearner
from mazepup.learning.network.layers import squares
from mazepup.learning.solver.policies import choices_reached, policy_of
from mazepup.training.diagnosis.approximation.evidence import Evidence, Fault
from mazepup.training.diagnosis.approximation.measuring import alike, badly_scaled, fall_in
from mazepup.training.diagnosis.case import Case
from mazepup.training.diagnosis.finding import Diagnosis, Fix
from mazepup.training.messages import TRIAD

if TYPE_CHECKING:
    from mazepup.training.agent import Agent

TOO_BIG = 3  # Times the most that rewards could add up to. Weights that are settling overshoot by less.
SURE = 0.98  # The chance of its likeliest action.
FEW_GROUPS = 20
STEADYING = ("replay", "target_network", "baseline")
RATES = ("learning_rate", "critic_rate", "optimiser")
CANNOT_TELL = deferred("Its features cannot tell some states apart.")


def blown_up(agent: "Agent") -> Diagnosis | None:
    """Its latest training was stopped, because a value grew far too large."""
    if not agent.past.blow_up:
        return None
    if (seen := Evidence.of(agent)) and (fault := diverged(seen)):
        return Diagnosis(agent, *fault[:4])
    changes = {name: None for name in (*RATES, *STEADYING, "trace", "trace_kind") if name in agent.given()}
    fix = Fix(changes, forget=True) if changes else None
    return Diagnosis(agent, "diverged", phrase("Its values have diverged."), agent.past.blow_up, fix)


def diverged(seen: Evidence) -> Fault | None:
    """A value is larger than any that the rewards could make."""
    learner, most = seen.learner, seen.most_worth
    if isinstance(learner, ActorLearner) or most is None or not seen.offered:
        return None  # An actor's outputs are preferences, which have no limit.
    largest = max((value for each in seen.offered.items() for value in learner.peek(*each)), key=abs)
    if abs(largest) <= TOO_BIG * max(most, abs(learner.start_value), 1.0):
        return None
    told = phrase(
        "One value is {value}, but the rewards could add up to a size of only {most}.",
        value=number(largest, 0),
        most=number(most, 1),
    )
    sizes = [squares(signals) for _, signals in seen.features(list(seen.offered)).values()]
    overshoot = learner.is_linear * seen.settings.rate_at(len(seen.agent.history)) * max(sizes, default=1.0)
    fix = seen.putting_back(*RATES, *_switched_off(seen))
    if overshoot > 1:
        why = phrase(
            "A state's weights move together, so one step can go {times} times as far as its target.",
            times=number(overshoot, 1),
        )
    elif not learner.is_on_policy and not learner.one_each:
        why = phrase(TRIAD)
        fix = Fix({"method": "sarsa"}, forget=True) if learner.is_linear else fix
    else:
        why = phrase("Its steps are too large for its weights to settle.")
    return Fault("diverged", phrase("Its values have diverged."), sentences(told, why), fix)


def _switched_off(seen: Evidence) -> list[str]:
    return [name for name in STEADYING if name in seen.learner.SETTINGS and seen.given.get(name) is False]


def unscaled(seen: Evidence) -> Fault | None:
    """Inputs that are a user's, or a world's own, are of awkward sizes."""
    if seen.learner.ranged or not (told := badly_scaled(seen.features(seen.anywhere).values())):
        return None
    fix = seen.putting_back("features") if callable(seen.given.get("features")) else None
    return Fault("unscaled-inputs", phrase("Its inputs are not scaled."), told, fix)


def blind(seen: Evidence) -> Fault | None:
    """In a live world: the features that it was given leave out part of the state, or have very few forms."""
    features = seen.given.get("features")
    if not seen.info.state_ranges or not (callable(features) or isinstance(features, Tiles)):
        return None
    found, fix = seen.features(seen.anywhere), seen.putting_back("features")
    if len(groups := alike(found)) < FEW_GROUPS:
        told = plural(
            "{states} states from all over its world gave only {n} set of features.",
            "{states} states from all over its world gave only {n} different sets of features.",
            len(groups),
            states=len(found),
        )
        same = phrase("States with the same features must get the same choice.")
        return Fault("states-alike", phrase(CANNOT_TELL), sentences(told, same), fix)
    for part, ends in enumerate(seen.info.state_ranges):
        moved = ([(*state[:part], end, *state[part + 1 :]) for end in ends] + [state] for state in list(found)[:20])
        if all(len(alike(seen.features(states))) == 1 for states in moved):
            names = seen.info.input_names
            told = phrase(
                "They stay the same when the {name} goes from {low} to {high}, so no choice can depend on that.",
                name=names[part] if names else phrase("state's number at place {place}", place=part),
                low=number(ends[0]),
                high=number(ends[1]),
            )
            return Fault("states-alike", phrase(CANNOT_TELL), told, fix)
    return None


def too_sure(seen: Evidence) -> Fault | None:
    """In a live world: an actor hardly ever tries anything but its likeliest action."""
    choices = {state: actions for state, actions in seen.offered.items() if len(actions) > 1}
    if not isinstance(seen.learner, ActorLearner) or not choices or not seen.routes:
        return None
    sureness = fsum(max(seen.learner.chances(*each)) for each in choices.items()) / len(choices)
    told = phrase("Where it goes, its likeliest action has a chance of {chance}.", chance=percent(sureness))
    return _gone_sure(seen, told) if sureness >= SURE else None


def _gone_sure(seen: Evidence, told: str, *states: State) -> Fault:
    why = phrase("It learns only about the actions that it takes, so it has almost stopped finding better ones.")
    fix = seen.putting_back(*RATES, "entropy_bonus", *_switched_off(seen)) or Fix(
        {"learning_rate": seen.settings.rate_at(0) / 4}, forget=True
    )
    return Fault("too-sure", phrase("Its policy became certain too soon."), sentences(told, why), fix, states)


def forgot(seen: Evidence) -> Fault | None:
    """It did much better earlier, with the same world and settings."""
    past, mark = seen.agent.past, seen.info.solved_at
    since = max((change.episodes for change in past.diary.changes), default=0)
    best = max((it for it in past.scores if it.episodes >= since), key=lambda score: score.reward, default=None)
    if seen.learner.one_each:
        return None
    if best and mark is not None and best.reward >= mark and best.steps < seen.agent.steps:
        told = phrase(
            "After {steps:,} steps it passed a test, with a mean reward of {reward}.",
            steps=best.steps,
            reward=number(best.reward, 1),
        )
    elif fall := fall_in(past.history.rewards[since:], seen.tested):
        told = phrase(
            "The {size:,} episodes up to episode {then:,} had a mean reward of {best}. Now it earns {now}.",
            size=fall.episodes,
            then=since + fall.ended_at,
            best=number(fall.best, 1),
            now=number(fall.latest, 1),
        )
    else:
        return None
    why = phrase("States share weights, so learning about the latest ones can undo what was right for the others.")
    keeps = phrase("With no number of episodes, training stops when it has learnt.")
    fix = seen.putting_back(*RATES, *_switched_off(seen)) or Fix()
    return Fault("forgot", phrase("It has forgotten what it had learnt."), sentences(told, why, keeps), fix)


IN_LIVE_WORLDS = (diverged, unscaled, blind, too_sure, forgot)


# In a known world, the solver says which choices matter.


def asking(question: Callable[[Case, Evidence], Fault | None]) -> Callable[[Case], Diagnosis | None]:
    """Put a question to a known world's agent, if it has weights."""

    def ask(case: Case) -> Diagnosis | None:
        seen = Evidence.of(case.agent)
        if not (fault := seen and question(case, seen)):
            return None
        cause, headline, explanation, fix, states = fault
        return case.found(cause, headline, explanation, fix, **({"states": states} if states else {}))

    return ask


def any_divergence(case: Case, seen: Evidence) -> Fault | None:
    """A network with an input for each state has the faults of a table, which are asked about later."""
    return None if seen.learner.one_each and not seen.learner.is_linear else diverged(seen)


def states_alike(case: Case, seen: Evidence) -> Fault | None:
    """Two states on the best policy's way have the same features, and no best action in common."""
    model, reached = case.model, choices_reached(case.survey, policy_of(case.best))
    best = {
        model.states[state]: [it for place, it in enumerate(model.actions[state]) if not case.is_poor(state, place)]
        for state in reached
    }
    for group in alike(seen.features(list(best))):
        one_of_each = {tuple(best[state]): state for state in reversed(group) if best[state]}
        for (these, here), (those, there) in combinations(one_of_each.items(), 2):
            if set(these).isdisjoint(those) and seen.offered.get(here) == seen.offered.get(there):
                told = phrase(
                    "{here} and {there} have the same features, so they get the same choice. But the best action is "
                    "{this} in the first, and {that} in the second.",
                    here=quoted(here),
                    there=quoted(there),
                    this=these[0],
                    that=those[0],
                )
                return Fault("states-alike", phrase(CANNOT_TELL), told, _one_each(seen), [here, there])
    return None


def _one_each(seen: Evidence) -> Fix:
    """A feature for each state. The rates that suited shared weights do not suit those."""
    changes = {"features": ONE_HOT} if seen.learner.takes_features else {"method": "q-learning", "hidden": None}
    return Fix(changes | {name: None for name in RATES if name in seen.given}, forget=True)


def other_faults(case: Case, seen: Evidence) -> Fault | None:
    """Its inputs, then its chances, and then its curve."""
    return unscaled(seen) or _shuns_the_best(case, seen) or forgot(seen)


def _shuns_the_best(case: Case, seen: Evidence) -> Fault | None:
    if not isinstance(seen.learner, ActorLearner) or not case.wrong_turn:
        return None
    state = case.wrong_turn[0]
    row = case.model.numbers[state]
    chances = seen.learner.chances(state, case.model.actions[row])
    if (poor := fsum(chance for place, chance in enumerate(chances) if case.is_poor(row, place))) < SURE:
        return None
    told = phrase(
        "In {state}, its chance of taking a poorer action is {chance}.",
        state=quoted(state),
        chance=percent(poor),
    )
    return _gone_sure(seen, told, state)


def poor_features(case: Case, seen: Evidence) -> Fault | None:
    """It has had many times the training in which a table learns."""
    if seen.learner.one_each or not case.has_had_time(0.05):
        return None
    table = dict.fromkeys(("features", *RATES, "explore"))
    if not (enough := case.episodes_for("q-learning", len(case.history) // 4, **table)):
        return None
    told = plural(
        "Q-learning with a table, which keeps every state apart, learnt within {n} episode. This has had {had:,}.",
        "Q-learning with a table, which keeps every state apart, learnt within {n} episodes. This has had {had:,}.",
        enough,
        had=len(case.history),
    )
    return Fault("poor-features", phrase("It has not learnt with these features."), told, _one_each(seen))
