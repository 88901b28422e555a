"""Figure 5.2: Monte Carlo with exploring starts finds how best to play blackjack."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class BestBlackjack(Figure):
    name, also, world = "5.2", ("example 5.3", "exploring starts"), "blackjack"
    title = deferred("The best way to play blackjack")
    notice = deferred(
        "With no usable ace, it sticks early when the dealer shows 2 to 6, because the dealer will often go bust. "
        "With a usable ace, one more card cannot make it bust, so it hits for longer. The few hands that it still "
        "gets wrong are those where the two actions are worth nearly the same."
    )
    episodes = Setting(500_000, deferred("How many games it plays."), kind="whole", low=10, high=5_000_000)
    seed = Setting(1, deferred("Where its luck starts."), kind="whole", low=1, high=100)

    @staticmethod
    def program(episodes: int, seed: int) -> Stages:
        from mazepup import Agent, Panels, PolicyMap, Surface, solve, worlds

        game = worlds.Blackjack()
        agent, best = Agent(game, method="exploring-starts", seed=seed), solve(game).policy
        hands = list(best)  # Each is (sum, dealer's card, usable ace).
        for hand in hands:  # A tiny lead makes it begin by sticking only on 20 or 21.
            agent.table[hand]["stick" if hand[0] >= 20 else "hit"] = 1e-9

        axes, aces = (phrase("dealer's card"), phrase("sum")), {1: "A"}
        while (played := len(agent.history)) < episodes:
            played += agent.train(min(100_000, episodes - played)).episodes
            pictures: list[PolicyMap | Surface] = []
            for ace, title in ((True, phrase("Usable ace")), (False, phrase("No usable ace"))):
                places = {(hand[1], hand[0]): hand for hand in hands if hand[2] == ace}
                policy = {place: agent.policy[hand] for place, hand in places.items()}
                values = {place: max(agent.table[hand].values()) for place, hand in places.items()}
                pictures.append(PolicyMap(policy, *axes, title, x_names=aces))
                pictures.append(Surface(values, *axes, title, limits=(-1, 1), x_names=aces))
            wrong = sum(agent.policy[hand] != best[hand] for hand in hands)
            caption = phrase("Games: {played:,}. Hands played wrongly: {wrong} of 200.", played=played, wrong=wrong)
            yield Panels(*pictures, caption=caption), played / episodes
