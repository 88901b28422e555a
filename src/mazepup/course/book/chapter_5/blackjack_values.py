"""Figure 5.1: Monte Carlo's values for a blackjack player who sticks on 20."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class BlackjackValues(Figure):
    name, also, world = "5.1", ("example 5.1",), "blackjack"
    title = deferred("What a blackjack policy is worth")
    notice = deferred(
        "Only hands of 20 and 21 are worth having, since with any other this player takes another card. Early on, "
        "the values with a usable ace are the rougher ones, because those hands are dealt less often."
    )
    episodes = Setting(500_000, deferred("How many games are played."), kind="whole", low=20, high=2_000_000)
    stick = Setting(20, deferred("The lowest sum on which the player sticks."), kind="whole", low=12, high=21)

    @staticmethod
    def program(episodes: int, stick: int) -> Stages:
        from mazepup import Panels, predict, worlds

        def policy(state: tuple[int, int, bool]) -> str:
            return "stick" if state[0] >= stick else "hit"

        few = max(1, episodes // 50)
        early = predict(worlds.Blackjack(), policy, "monte-carlo", few, seed=1)
        late = predict(worlds.Blackjack(), policy, "monte-carlo", episodes, seed=1)
        panels = {}
        for learnt in (early, late):
            title = phrase("After {count:,} games", count=learnt.episodes)
            panels[title] = learnt.values
        yield Panels(panels, caption=late.sentence())
