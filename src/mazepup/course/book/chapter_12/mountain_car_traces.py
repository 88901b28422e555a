"""Figure 12.10: how soon SARSA(lambda) learns Mountain Car, for each trace and learning rate."""

from mazepup.basics.messages import deferred, phrase
from mazepup.course.book.frame import Figure, Stages
from mazepup.course.book.settings import episodes_setting, runs_setting


class MountainCarTraces(Figure):
    name, also, world = "12.10", ("example 12.2",), "mountain-car"
    title = deferred("Mountain Car with traces")
    notice = deferred(
        "Lower is better. At every rate, any trace does better than none, since one TD error then corrects many "
        "steps. The best traces are near 0.92 and 0.96. Longer ones do worse, unless the rate is low."
    )
    runs = runs_setting(100, 500)
    episodes = episodes_setting(50, 200)

    @staticmethod
    def program(runs: int, episodes: int) -> Stages:
        from mazepup import Agent, Chart, Curve, Tiles, comparing, worlds

        car = worlds.MountainCar(step_limit=10_000)  # The book never cuts an episode short.
        tiles = Tiles(8, low=[-1.2, -0.07], high=[0.5, 0.07])
        agent = Agent(car, method="sarsa-lambda", features=tiles, gamma=1, explore=0, seed=1)
        traces = [0, 0.68, 0.84, 0.92, 0.96, 0.98, 0.99]
        across, up = phrase("learning rate times 8 tilings"), phrase("mean steps in an episode")
        band = phrase("A band is two standard errors either way.")

        lines: list[Curve] = []
        for trace in traces:
            shares = [0.2, 0.5, 0.75, 1, 1.25, 1.5]
            if trace > 0.96:
                shares.pop()  # With such a long trace, the weights could blow up.
            agent.change(trace=trace)
            rates = [share / 8 for share in shares]
            for so_far in comparing(agent, learning_rate=rates, runs=runs, episodes=episodes, measure="steps"):
                found = so_far.against("learning_rate")[0]
                name, xs = phrase("trace {trace}", trace=trace), [8 * x for x in found.xs]
                line = Curve(name, xs, found.ys, found.low, found.high, look="dots")
                chart = Chart([*lines, line], across, up, caption=band, y_limits=(160, 300))
                yield chart, (len(lines) + so_far.share) / len(traces)
            lines.append(line)
