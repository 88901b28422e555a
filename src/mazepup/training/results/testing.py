"""Many episodes of what an agent does, with exploring and learning off."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import fsum, inf, sqrt
from random import Random
from typing import TYPE_CHECKING

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import listing, number, sentences
from mazepup.basics.world_info import WorldInfo, info_of
from mazepup.learning import kernel
from mazepup.learning.loop import Log, run_episodes
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.endings import UNNAMED, ending_name, has_goal, names_its_endings
from mazepup.training.episode import Answers, Episode
from mazepup.training.loop_run import ROVER_STEP, suits_the_loop, work_in_a_step
from mazepup.training.results.history import History
from mazepup.training.results.route import Route, follow, picking
from mazepup.training.values import AgentValues

if TYPE_CHECKING:
    from mazepup.learning.policy import Chooser
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.core import AgentCore

DRIVING_TESTS, SOLVING_TESTS = 20, 100
TESTED = {  # By whether there is a goal, and whether the test was in new places.
    (False, False): deferred("Tested with exploring and learning off: {episodes}."),
    (True, False): deferred("Tested with exploring and learning off: {arrivals:,} of {episodes} reached the goal."),
    (False, True): deferred(
        "Tested with exploring and learning off, in places where it has never trained: {episodes}."
    ),
    (True, True): deferred(
        "Tested with exploring and learning off, in places where it has never trained: {arrivals:,} of "
        "{episodes} reached the goal."
    ),
}


def exam_of(agent: "AgentCore") -> WorldInfo:
    """The world in which it is tested."""
    home = agent.in_force.info
    return home if home.exam is None or home.exam is home.world else info_of(home.exam)


def takes_the_likeliest(agent: "AgentCore") -> bool:
    """A solved mark is for an agent's likeliest actions. There, drawing by their chances counts as exploring."""
    now = agent.in_force
    return now.info.solved_at is not None and not now.kind.needs_stepper


def tried_routes(agent: "AgentCore", rng: Random, chooser: "Chooser", *, at_home: bool = False) -> Iterator[Route]:
    """One test after another, for ever. `at_home` keeps them in the world where it trains."""
    info, limit = agent.in_force.info if at_home else exam_of(agent), agent.in_force.settings.step_limit
    pick = picking(AgentValues(agent), chooser, None if takes_the_likeliest(agent) else rng)
    answers = Answers(info, keep=True)
    stop_loops = has_goal(info.world) and not chooser.gives_chances  # With no goal, going round may be the way to earn.
    while True:
        route = follow(Episode(info.world, rng, limit, answers=answers), pick, stop_loops=stop_loops)
        yield route
        while info.is_known and not (route.luck or chooser.gives_chances or len(answers.starts()[0]) > 1):
            yield route  # It would go just the same way.


class Test(Showable):
    """Many episodes with exploring and learning off: the mean `reward` and `steps`, and the share `finished`."""

    __test__ = False  # Tells pytest that this is not one of its own.

    def __init__(self, agent: "AgentCore", episodes: int, luck: Random | None = None) -> None:
        info, chooser, rng = exam_of(agent), agent.learner.policy(), luck or Random(f"test {agent.seed}")
        self.history, self._world, self._has_goal = History(), info.world, has_goal(info.world)
        self._is_elsewhere, self._is_endless = info.world is not agent.world, info.endless
        self._solved_at, self._is_likeliest = info.solved_at, chooser.gives_chances and takes_the_likeliest(agent)
        self._by_chance = chooser.gives_chances and not self._is_likeliest
        if not (self._drive(agent, chooser, rng, episodes) or self._move(agent, chooser, rng, episodes)):
            for _, route in zip(range(episodes), tried_routes(agent, rng, chooser), strict=False):
                self.history.add(route.steps, route.reward, route.stopped_by)
        self.episodes = episodes
        self.stopped_by = Counter(row.stopped_by for row in self.history)
        self.reward = round(fsum(self.history.rewards) / episodes, 10)
        self.steps = self.history.total_steps / episodes
        self.finished = self.history.arrivals() / episodes

    def _drive(self, agent: "AgentCore", chooser: "Chooser", rng: Random, episodes: int) -> bool:
        """Run a rover's tests in the training loop, if asking about every state is less work. Says whether it has."""
        rover, settings = exam_of(agent).rover, agent.in_force.settings
        driving, steps = rover and rover.driving(), episodes * settings.step_limit
        if not driving or not driving.has_words or chooser.gives_chances or driving.how_many > min(steps / 10, 20_000):
            return False
        from mazepup.learning.driven_world import DrivenWorld, Follower

        follower = Follower(chooser, map(driving.state_of, range(driving.how_many)), driving.rules.actions)
        log = Log(episodes, len(driving.rules.actions))
        world = DrivenWorld(driving, follower, 0, settings.step_limit)
        kernel.run(steps * ROVER_STEP / 2, run_episodes, world, follower, settings, rng, 0, steps, log)
        self.history.extend(log.steps, (round(reward, 10) + 0.0 for reward in log.rewards), log.endings)
        return True

    def _move(self, agent: "AgentCore", chooser: "Chooser", rng: Random, episodes: int) -> bool:
        """The same for the cart or the car."""
        control, learner, settings = agent.in_force.info.control, agent.learner, agent.in_force.settings
        if not control or not suits_the_loop(agent):
            return False
        from mazepup.learning.approximation.moving_world import MovingWorld
        from mazepup.learning.approximation.testing import run_tests
        from mazepup.learning.driven_world import Follower

        log, limit = Log(episodes, len(control.moves)), settings.step_limit
        work = episodes * limit * work_in_a_step(agent)
        agent.past.last_step()  # It is written up from rows that are about to be used.
        if bins := learner.bins:
            learner = Follower(chooser, map(bins.middle_of, range(bins.size)), control.moves)
            learner.bins = bins
        world = MovingWorld(control.motion(), control.moves, learner, limit)
        try:
            if bins:
                kernel.run(work, run_episodes, world, learner, settings, rng, 0, episodes * limit, log)
            else:
                kernel.run(work, run_tests, world, learner, rng, limit, log)
        finally:
            world.settle()
        self.history.extend(log.steps, log.rewards, log.endings)
        return True

    @property
    def margin(self) -> float:
        """How far its mean reward is above the world's solved mark. With no mark, that is never above 0."""
        return -inf if self._solved_at is None or self.is_cut_short else self.reward - self._solved_at

    @property
    def is_cut_short(self) -> bool:
        """Whether a low step limit stands between it and the mark, so that its mean reward is no fair guide.

        Where steps cost, being cut off early saves reward. Where they pay, it may be all that keeps it below the mark.
        """
        cut_off = [row.reward for row in self.history if row.stopped_by == "step limit"]
        if self._solved_at is None or not cut_off:
            return False
        if self._solved_at < 0:
            return self._solved_at <= max(cut_off) < 0
        return self._is_endless and max(cut_off) < self._solved_at

    @property
    def solved(self) -> bool:
        """Whether it makes the mark of a world like CartPole, over at least 100 episodes."""
        return self.margin >= 0 and self.episodes >= SOLVING_TESTS

    @property
    def standard_error(self) -> float:
        """About how far luck moves the mean reward of a test of this size."""
        squares = fsum((reward - self.reward) * (reward - self.reward) for reward in self.history.rewards)
        return sqrt(squares / max(1, self.episodes - 1) / self.episodes)

    def _is_news(self, stops: Counter[str]) -> bool:
        """Where the aim is to last, a solved test that was always cut off needs no more said."""
        return not (self.solved and stops.keys() == {"step limit"})

    def _against_the_mark(self) -> str:
        if self._solved_at is None or self.episodes < SOLVING_TESTS:
            return ""
        if self.is_cut_short:
            return phrase(
                "The step limit is too low to tell whether it makes the mark of {mark}.", mark=number(self._solved_at)
            )
        if self.solved:
            return phrase("That counts as solved, since the mark is {mark}.", mark=number(self._solved_at))
        return phrase("To count as solved, it needs {mark}.", mark=number(self._solved_at))

    def sentence(self) -> str:
        """Say how it went."""
        episodes = plural("{n} episode", "{n} episodes", self.episodes)
        stops = Counter(row.stopped_by for row in self.history)
        arrivals = stops.pop("goal", 0) if self._has_goal else 0
        ways = Counter(ending_name(self._world, way) for way in stops.elements())
        others = [phrase("{times:,} by {ending}", times=times, ending=way) for way, times in ways.most_common()]
        just_ends = stops.keys() <= UNNAMED.keys() and not names_its_endings(self._world)
        return sentences(
            phrase(TESTED[self._has_goal, self._is_elsewhere], episodes=episodes, arrivals=arrivals),
            plural(
                "On average: {n} step, and a reward of {reward}.",
                "On average: {n} steps, and a reward of {reward}.",
                self.steps,
                reward=number(self.reward),
            ),
            self._against_the_mark(),
            phrase("Stopped: {ways}.", ways=listing(others))
            if others and not just_ends and self._is_news(stops)
            else "",
            phrase("A loop is stopped after one lap.") * ("loop" in stops),
            phrase("Each action was drawn by its chance.") * self._by_chance,
            phrase("It took its likeliest action each time.") * self._is_likeliest,
        )

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Words

        return Words(self.sentence())

    def records(self) -> Iterable[Record]:
        return self.history.records()


def drives_badly(world: object, share: float) -> bool:
    """Whether a rover that passes this share of its tests is below the pass mark."""
    rover = info_of(world).rover
    return rover is not None and share < rover.driving_pass_mark


def usual_test(agent: "AgentCore") -> Test:
    """As many episodes as it takes to judge it."""
    return Test(agent, DRIVING_TESTS if agent.in_force.info.solved_at is None else SOLVING_TESTS)


def tested_in_words(agent: "AgentCore") -> str:
    """How it does in some tests, and whether that is bad."""
    test = usual_test(agent)
    is_bad = drives_badly(agent.world, test.finished)
    return sentences(
        test.sentence(), phrase("It does not drive well. agent.diagnose() looks for a change that helps.") * is_bad
    )


def driving_result(passed: int, tests: int, *, badly: bool, on_new_tracks: bool = False) -> str:
    """Say how many of its driving tests a rover passed."""
    if badly and on_new_tracks:
        return phrase(
            "It does not drive well: it passed {passed} of {tests} tests, on new tracks.", passed=passed, tests=tests
        )
    if badly:
        return phrase("It does not drive well: it passed {passed} of {tests} tests.", passed=passed, tests=tests)
    if on_new_tracks:
        return phrase("It passed {passed} of {tests} tests, on new tracks.", passed=passed, tests=tests)
    return phrase("It passed {passed} of {tests} tests.", passed=passed, tests=tests)
