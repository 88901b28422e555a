"""The questions for Monte Carlo, which learns from the returns of whole episodes."""

from collections.abc import Callable, Sequence

from ...exercise import Trial
from .scripts import END, STATES
from .working import Mistake, Paper, Work, examiner_of

RETURN = "A state's return is the reward that follows it, plus gamma times the next state's return."
Returns = Callable[[float], Sequence[float]]  # Of the first states, at some gamma.


def _learning(returns: Returns) -> Work:
    def work(paper: Paper) -> Paper:
        for state, target in zip(STATES, returns(paper.gamma), strict=False):
            paper.move(state, target)
        return paper

    return work


def looks_ahead(trial: Trial) -> None:
    """Each state moves towards the rewards that came after it."""
    examiner = examiner_of(trial)
    one, two, three = examiner.rewards

    def right(paper: Paper) -> Paper:
        gamma = paper.gamma
        paper.move(1, one + gamma * two + gamma**2 * three, f"{one} + {gamma} * {two} + {gamma**2:g} * {three}")
        return paper.move(2, two + gamma * three, f"{two} + {gamma} * {three}").move(3, three)

    def whole(gamma: float) -> float:
        return one + gamma * two + gamma**2 * three

    def bootstrapped(paper: Paper) -> Paper:
        future = paper.gamma * paper.reading.start
        return paper.move(1, one + future).move(2, two + future).move(3, three)

    def stuck(order: int) -> Work:
        def work(paper: Paper) -> Paper:
            later = two + paper.gamma * three
            for target in (one + paper.gamma * later, later, three)[::order]:
                paper.move(1, target)
            return paper

        return work

    unmoved = "Only state 1 changed. After each step, set state = next_state, and update every state of the episode."
    in_step = "Each state has the reward of the step before. Pair it with the reward of the step that leaves it."
    backwards, same = f"Work back from the last step. {RETURN}", f"Every state got the same return. {RETURN}"
    wrong_returns: list[tuple[str, Returns, str]] = [
        ("no-future", lambda gamma: (one, two, three), f"Only the next reward was counted. {RETURN}"),
        ("returns-backwards", lambda gamma: (one, two + gamma * one, three + gamma * (two + gamma * one)), backwards),
        ("returns-backwards", lambda gamma: (one, one + gamma * two, whole(gamma)), backwards),
        ("returns-backwards", lambda gamma: (three, two + gamma * three, whole(gamma)), backwards),
        ("one-return-for-all", lambda gamma: [whole(gamma)] * 3, same),
        ("one-return-for-all", lambda gamma: [three] * 3, same),
        (
            "discount-from-the-start",
            lambda gamma: (whole(gamma), whole(gamma) - one, gamma**2 * three),
            "Count the powers of gamma from the state's own step, and not from the episode's first.",
        ),
        ("last-reward-only", lambda gamma: (gamma**2 * three, gamma * three, three), f"Every reward counts. {RETURN}"),
        (
            "gamma-once",
            lambda gamma: (one + gamma * (two + three), two + gamma * three, three),
            "A reward that comes two steps later counts by gamma * gamma.",
        ),
        ("rewards-out-of-step", lambda gamma: (three + gamma * (one + gamma * two), one + gamma * two, two), in_step),
        ("state-not-updated", lambda gamma: [whole(gamma)], unmoved),
    ]
    mistakes = [
        *(Mistake(name, _learning(returns), advice) for name, returns, advice in wrong_returns),
        *(Mistake("state-not-updated", stuck(order), unmoved) for order in (1, -1)),
        Mistake("bootstraps", bootstrapped, f"That is TD. Monte Carlo's target has only rewards in it. {RETURN}"),
    ]
    examiner.expect(examiner.play([[(1, one, 2), (2, two, 3), (3, three, END)]]), [right], mistakes, RETURN)


def repeat_visits(trial: Trial) -> None:
    """Where a state comes up twice, it learns from the first visit or from both."""
    examiner = examiner_of(trial)
    one, two, three = examiner.rewards

    def learning_from(*visits: int) -> Work:
        def work(paper: Paper) -> Paper:
            later = two + paper.gamma * three
            for visit in visits:
                paper.move(1, (one + paper.gamma * later, three)[visit])
            return paper.move(2, later)

        return work

    def both_at_once(paper: Paper) -> Paper:
        rate, _, start, _, averages = paper.reading
        learning_from(0)(paper)
        return paper if averages else paper.set(paper.values[1] + rate * (three - start))

    def skipping(paper: Paper) -> Paper:
        return paper.move(1, one + paper.gamma * two).move(2, two)

    advice = "That working is for the first visit alone. Learning from every visit is right too."
    last = (
        "It learnt from the last visit alone. Going backwards, the first time that you meet a state is its last visit."
    )
    examiner.expect(
        examiner.play([[(1, one, 2), (2, two, 1), (1, three, END)]]),
        [learning_from(0), learning_from(1, 0), learning_from(0, 1), both_at_once],
        [
            Mistake("rewards-skipped", skipping, "Add every step's reward to the return, also on a later visit."),
            Mistake("last-visit", learning_from(1), f"{last} Use the first, or every visit."),
            Mistake(
                "first-return-reused",
                learning_from(0, 0),
                "Each visit has its own return. index() finds only the first.",
            ),
        ],
        f"{advice} Each visit has a return of its own, which counts every later reward.",
    )
