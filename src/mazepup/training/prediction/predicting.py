"""`predict`: learn what a policy is worth, once or many times over."""

from collections.abc import Iterator
from typing import Any

from mazepup.training.prediction.prediction import Prediction
from mazepup.training.prediction.repeating import at_the_end, is_a_list, repeated, settings_from
from mazepup.training.prediction.task import Task
from mazepup.training.prediction.walks import check_length


def predict(
    world: Any,
    policy: Any = "random",
    method: Any = "td",
    episodes: int | None = None,
    *,
    steps: int | None = None,
    sweeps: int | None = None,
    behaviour: Any = None,
    seed: int | None = None,
    runs: int | None = None,
    **settings: Any,
) -> Any:
    """Learn what a policy is worth by following it, or by following another `behaviour`. Gives a `Prediction`.

    The policy is anything that `evaluate` takes. With no number of episodes, it stops when its error is small.

    >>> from mazepup import Maze
    >>> learnt = predict(Maze("X1Y", step_reward=-1, goal_reward=0), "random", episodes=1000, seed=1)
    >>> round(learnt.value), learnt.exact_value
    (-4, -4.0)

    With `runs`, or a list of values for any setting, it gives `Predictions`: mean curves with their spread.
    """
    lengths = episodes, steps, sweeps
    settings = {"method": method, **settings}
    if runs is None and not any(map(is_a_list, settings, settings.values())):
        return _one(world, policy, behaviour, seed, lengths, settings).train(episodes, steps=steps, sweeps=sweeps)
    return at_the_end(repeated(world, policy, behaviour, seed, lengths, settings, runs))


def predicting(
    world: Any,
    policy: Any = "random",
    method: Any = "td",
    episodes: int | None = None,
    *,
    steps: int | None = None,
    sweeps: int | None = None,
    behaviour: Any = None,
    seed: int | None = None,
    runs: int | None = None,
    **settings: Any,
) -> Iterator[Any]:
    """Like `predict`, but it gives the result so far several times a second. `.share` says how much is done."""
    lengths = episodes, steps, sweeps
    settings = {"method": method, **settings}
    if runs is None and not any(map(is_a_list, settings, settings.values())):
        return _one(world, policy, behaviour, seed, lengths, settings).training(episodes, steps=steps, sweeps=sweeps)
    return (result for result in repeated(world, policy, behaviour, seed, lengths, settings, runs) if result.groups)


def _one(world: Any, policy: Any, behaviour: Any, seed: Any, lengths: Any, given: dict[str, Any]) -> Prediction:
    settings = settings_from(given)
    task = Task(world, policy, behaviour, settings.gamma, settings.step_limit)
    return Prediction(task, settings, seed, check_length(task, settings.method, *lengths)[0])
