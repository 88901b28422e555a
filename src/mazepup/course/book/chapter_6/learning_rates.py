"""Figure 6.3: three TD methods on the cliff, across learning rates, early on and in the long run."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages
from mazepup.course.book.settings import episodes_setting, explore_setting, runs_setting


class LearningRates(Figure):
    name, world = "6.3", "cliff"
    title = deferred("Expected SARSA on the cliff")
    notice = deferred(
        "Expected SARSA earns most at every learning rate, early on and in the long run. It averages over its next "
        "action, so no luck gets into its target here, and even a rate of 1 is safe. SARSA uses one chosen action, "
        "and in the long run a high rate harms it."
    )
    explore = explore_setting(0.1)
    runs, episodes = runs_setting(50_000, 50_000), episodes_setting(100, 1000)
    long_runs = Setting(10, deferred("How many long runs there are."), kind="whole", low=1, high=20)
    long_episodes = Setting(
        100_000, deferred("How many episodes there are in a long run."), kind="whole", low=10, high=100_000
    )

    @staticmethod
    def program(explore: float, runs: int, episodes: int, long_runs: int, long_episodes: int) -> Stages:
        from mazepup import Agent, Chart, Panels, comparing, worlds

        agent = Agent(worlds.Cliff(), explore=explore, step_limit=10_000, seed=1)
        methods = ["sarsa", "q-learning", "expected-sarsa"]
        rates = [tenths / 10 for tenths in range(1, 11)]
        lengths = [(long_runs, long_episodes), (runs, episodes)]
        charts, done, whole = {}, 0, long_runs * long_episodes + runs * episodes
        for place, (count, length) in enumerate(lengths):
            for so_far in comparing(
                agent,
                method=methods,
                learning_rate=rates,
                measure="reward",
                points=1,
                runs=count,
                episodes=length,
            ):
                charts[place] = Chart(
                    so_far.against("learning_rate"),
                    phrase("learning rate"),
                    phrase("mean reward in an episode"),
                    title=phrase("Over {episodes:,} episodes", episodes=length),
                    x_limits=(0.1, 1),
                    y_limits=(-160, 0),
                )
                note = phrase("A band is two standard errors either way.")
                share = (done + so_far.share * count * length) / whole
                yield Panels(*charts.values(), caption=note), share
            done += count * length
