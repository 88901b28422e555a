"""Figure 10.2: SARSA with tiles learns to swing the car up the hill, at three learning rates."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages
from mazepup.course.book.settings import episodes_setting, runs_setting


class MountainCarCurves(Figure):
    name, also, world = "10.2", ("example 10.1", "mountain car"), "mountain-car"
    title = deferred("Mountain Car with tiles")
    notice = deferred(
        "The first episodes take over a thousand steps, and the last fewer than 150. The highest of the three rates "
        "learns soonest. No move is made at random: every step costs, so whatever is untried looks best, and that "
        "is exploring enough."
    )
    runs = runs_setting(100, 500)
    episodes = episodes_setting(500, 2000)
    tilings = Setting(8, deferred("How many grids of tiles cover the states."), kind="whole", low=1, high=32)
    explore = Setting(0.0, deferred("The chance of choosing an action at random."), low=0, high=0.5)

    @staticmethod
    def program(runs: int, episodes: int, tilings: int, explore: float) -> Stages:
        from mazepup import Agent, Tiles, comparing, worlds

        car = worlds.MountainCar(step_limit=10_000)  # The book never cuts an episode short.
        tiles = Tiles(tilings, low=[-1.2, -0.07], high=[0.5, 0.07])
        agents = {}
        for share in (0.1, 0.2, 0.5):
            agent = Agent(car, method="sarsa", features=tiles, gamma=1, explore=explore, seed=1)
            agent.learning_rate = share / tilings  # A tile in every tiling takes this step.
            agents[phrase("rate {share} / {tilings}", share=share, tilings=tilings)] = agent

        for so_far in comparing(agents, runs=runs, episodes=episodes, measure="steps"):
            chart = so_far.chart(spread="mean", y_scale="log", y_limits=(100, 1000))
            yield chart, so_far.share
