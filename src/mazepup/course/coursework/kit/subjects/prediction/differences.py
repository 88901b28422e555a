"""The questions for TD, which learns after each step from the next state's value."""

from collections.abc import Callable

from ...errors import KitError
from ...exercise import Trial
from .scripts import END, SPARE
from .working import Mistake, Paper, Work, examiner_of, is_near

TARGET = "The target is reward + gamma * the next state's value."
Step = Callable[[Paper, int, float, int], Paper]


def _step(paper: Paper, state: int, reward: float, then: int) -> Paper:
    future = paper.values[then]
    return paper.move(state, reward + paper.gamma * future, f"{reward} + {paper.gamma} * {future:.5g}")


def bootstraps(trial: Trial) -> None:
    """Each state moves towards the reward plus gamma times the next state's value."""
    examiner = examiner_of(trial)
    one, two, _ = examiner.rewards

    def twice(step: Step) -> Work:
        return lambda paper: step(step(step(step(paper, 1, one, 2), 2, two, END), 1, one, 2), 2, two, END)

    def whole_returns(paper: Paper, state: int, reward: float, then: int) -> Paper:
        return paper.move(state, reward + paper.gamma * two * (then != END))

    def reversed_steps(paper: Paper, state: int, reward: float, then: int) -> Paper:
        return _step(paper, 2, two, END) if state == 1 else _step(paper, 1, one, 2)

    def full_gradient(paper: Paper, state: int, reward: float, then: int) -> Paper:
        old = paper.values[state]
        change = _step(paper, state, reward, then).values[state] - old
        paper.values[then] -= paper.gamma * change * (then != END)
        return paper

    def own_value(paper: Paper, state: int, reward: float, then: int) -> Paper:
        return _step(paper, state, reward, then and state)

    def shrunk(paper: Paper, state: int, reward: float, then: int) -> Paper:
        return paper.move(state, (paper.gamma if then else 1) * (reward + paper.values[then]))

    def next_state(paper: Paper, state: int, reward: float, then: int) -> Paper:
        return _step(paper, then or state, reward, then)

    wrong_steps: list[tuple[str, Step, str]] = [
        ("no-future", lambda paper, state, reward, _: paper.move(state, reward), TARGET),
        (
            "state-not-updated",
            lambda paper, _, *rest: _step(paper, 1, *rest),
            "After each step, set state = next_state.",
        ),
        ("wrong-state-updated", next_state, "Update the state that the step began in, and only then move on."),
        ("own-value-as-future", own_value, f"It used the state's own value as the future. {TARGET}"),
        ("gamma-on-reward", shrunk, f"gamma shrinks only the future. {TARGET}"),
        ("reward-left-out", lambda paper, state, reward, then: _step(paper, state, reward * (not then), then), TARGET),
        ("waits-for-the-end", whole_returns, f"That is Monte Carlo's return. {TARGET}"),
        ("updates-too-late", reversed_steps, "It went back over the episode. Update at once, after each step."),
        ("full-gradient", full_gradient, "The next state changed too. Treat the target as a fixed number."),
    ]
    mistakes = [Mistake(name, twice(step), advice) for name, step, advice in wrong_steps]
    examiner.expect(examiner.play([[(1, one, 2), (2, two, END)]] * 2), [twice(_step)], mistakes, TARGET)


def at_once(trial: Trial) -> None:
    """It updates after every step, and each update sees those before it."""
    examiner = examiner_of(trial)
    one, two, three = examiner.rewards

    def first_three(paper: Paper) -> Paper:
        return _step(_step(_step(paper, 1, one, 1), 1, two, 2), 2, one, 1)

    def saved_up(is_summed: bool) -> Work:
        def work(paper: Paper) -> Paper:
            start = paper.reading.start
            steps = (1, one, 1), (1, two, 2), (1, three, END), (2, one, 1)
            *changes, other = (_step(Paper(paper.reading), *step).values[step[0]] - start for step in steps)
            return paper.set(start + (sum(changes) if is_summed else changes[-1]), start + other)

        return work

    late = "Every update used the values from before the episode. Change the value at once, after each step."
    examiner.expect(
        examiner.play([[(1, one, 1), (1, two, 2), (2, one, 1), (1, three, END)]]),
        [lambda paper: _step(first_three(paper), 1, three, END)],
        [
            *(Mistake("updates-too-late", saved_up(is_summed), late) for is_summed in (True, False)),
            Mistake(
                "first-visit-only",
                lambda paper: _step(_step(paper, 1, one, 1), 2, one, 1),
                "TD learns from every step.",
            ),
        ],
        "Update after every step. Look both values up afresh each time, as a step may lead back to the same state.",
    )


def endings(trial: Trial) -> None:
    """It adds no future after an ending."""
    examiner = examiner_of(trial)
    reading, reward = examiner.readings[0], examiner.rewards[0]
    advice = "After a true ending, the target is the reward alone."
    if examiner.is_linear:  # Here the ending shares a tile with the state, so its value does not stay at 0.
        played = examiner.play([[(1, reward, END)]] * 2, features={END: [7], 1: [7], 2: [5], 3: [8], SPARE: [6]})

        def ending_in(then: int) -> Work:
            return lambda paper: _step(_step(paper, 1, reward, then), 1, reward, then)

        past = Mistake("looks-past-the-end", ending_in(1), f"The ending lies in the same tile. {advice}")
        examiner.expect(played, [ending_in(END)], [past], advice)
    elif reading.looks_past_the_end:
        rate, gamma, start, *_ = reading
        told = f"A step pays {reward} and ends the episode. Yours has the target {reward} + {gamma:g} * {start:g}."
        right = f"{start:g} + {rate:g} * ({reward} - {start:g}) = {start + rate * (reward - start):g}"
        raise KitError("looks-past-the-end", f"{told} {advice} The value should be {right}.")


def time_outs(trial: Trial) -> None:
    """It does add the future after a time-out."""
    examiner = examiner_of(trial)
    one, _, three = examiner.rewards

    def leading_to(then: int) -> Work:
        return lambda paper: _step(_step(paper, 2, three, END), 1, one, then)

    advice = 'Episode 2 was cut off. Where info["ending"] is "time-out", stop the episode but still add the future.'
    examiner.expect(
        examiner.play([[(2, three, END)], [(1, one, 2)]], step_limit=1),
        [leading_to(2)],
        [
            Mistake("time-out-as-ending", leading_to(END), advice),
            Mistake("time-out-skipped", lambda paper: _step(paper, 2, three, END), advice),
        ],
        advice,
    )


def shared_tiles(trial: Trial) -> None:
    """A state's tiles share each update, so states that have a tile in common learn from each other."""
    examiner = examiner_of(trial)
    (one, two, _), given, used = examiner.rewards, examiner.given, examiner.readings[0]
    features = {END: [9, 10, 11], 1: [0, 3, 6], 2: [0, 3, 7], 3: [1, 4, 8], SPARE: [9, 10, 11]}
    script = [[(1, one, END)], [(3, two, 2), (2, 0, END)]]
    is_fixed = used.rate not in (
        given.rate,
        trial.job.settings["learning_rate"],
    )  # It divides by the skeleton's tilings.
    rate = used.rate * 3 if is_fixed else used.rate

    def fail(name: str, told: str, advice: str, weight: str = "bug") -> KitError:
        start = (
            f"State 1 lies in tiles 0, 3 and 6. A step from it pays {one} and ends, at learning_rate {given.rate:g}."
        )
        return KitError(name, f"{start} {told} {advice}", weight)

    played, each = examiner.play(script[:1], features=features), rate / 3 * one
    found = [played.weights[tile] for tile in features[1]]
    if not all(is_near(weight, each) for weight in found):
        told = f"Each of their weights should be {rate:g} / 3 * {one} = {each:.5g}."
        told += f" Yours are {', '.join(f'{weight:.5g}' for weight in found)}."
        if all(is_near(weight, 3 * each) for weight in found):
            raise fail("rate-not-shared", told, "Divide learning_rate by the number of tiles that the state lies in.")
        if not all(found):
            raise fail("some-tiles-missed", told, "Update the weight of every tile in features[state].")
        if max(found) > min(found):
            raise fail("error-changes", told, "Work out the error once, before any of the weights change.")
        raise fail("wrong-weights", told, "Divide learning_rate by len(features[state]).")

    weights, future = examiner.play(script, features=features).weights, 2 * each
    rights = {1: rate / 3 * (two + used.gamma * future), 7: rate / 3 * (0 - future)}
    for tile, right in rights.items():
        if not is_near(weights[tile], right):
            error = f"{two} + {used.gamma:g} * {future:.5g}" if tile == 1 else f"0 - {future:.5g}"
            step = f"A step to it from new tiles pays {two}" if tile == 1 else "A step from it pays 0 and ends"
            told = f"State 2 shares two of them, so it is then worth {future:.5g}. {step}. Weight {tile} should be "
            told += f"{rate:g} / 3 * ({error}) = {right:.5g}. Yours is {weights[tile]:.5g}."
            raise fail("value-not-the-sum", told, "A state's value is the sum of the weights of all its tiles.")


QUESTIONS = (at_once, endings, time_outs)
