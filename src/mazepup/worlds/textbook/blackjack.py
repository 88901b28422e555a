"""Blackjack against a dealer, from an endless deck (Sutton and Barto, example 5.1)."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.errors import BadValueError, NotFoundError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Findings
from mazepup.basics.settings import Setting, Switch
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world import Outcome, as_state
from mazepup.worlds.built_in import Preset
from mazepup.worlds.textbook.valued import ValuedWorld

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

Hand = tuple[int, int, bool | str]  # The player's sum, the dealer's card, and whether an ace is counting as 11.
CARDS = {card: (4 if card == 10 else 1) / 13 for card in range(1, 11)}  # An ace is 1. Picture cards count 10.
SUMS = range(12, 22)  # Below 12 no card can do harm, so the player is given another without being asked.
HANDS: list[Hand] = [(total, card, ace) for total in SUMS for card in CARDS for ace in (False, True)]
NATURAL = "natural"  # In place of True, for an ace and a ten as the first two cards.
CHANCE_OF_NATURAL = 2 * CARDS[1] * CARDS[10]
REWARDS = {"win": 1.0, "draw": 0.0, "lose": -1.0, "bust": -1.0}  # These are the endings.
ENDED = {
    "win": deferred("The player has won."),
    "draw": deferred("It is a draw."),
    "lose": deferred("The dealer has won."),
    "bust": deferred("The player has gone over 21, and lost."),
}
DEALS = ("fresh", "any")


def with_card(total: int, ace: bool, card: int) -> tuple[int, bool]:
    """A hand after one more card. An ace counts 11, unless that would take the sum over 21.

    >>> with_card(9, False, 1), with_card(20, True, 5)
    ((20, True), (15, False))
    """
    low = total - 10 * ace + card
    usable = (ace or card == 1) and low + 10 <= 21
    return low + 10 * usable, usable


@cache
def drawing_to(least: int, total: int = 0, ace: bool = False) -> dict[tuple[int, bool], float]:
    """The chance of each hand that comes of taking cards until the sum is at least so much."""
    if total >= least:
        return {(total, ace): 1.0}
    hands: dict[tuple[int, bool], float] = defaultdict(float)
    for card, chance in CARDS.items():
        for hand, share in drawing_to(least, *with_card(total, ace, card)).items():
            hands[hand] += chance * share
    return dict(hands)


def what_a_hand_is() -> str:
    """For a message."""
    return phrase(
        "A hand is (sum, dealer's card, usable ace), like (13, 2, True). The sum is 12 to 21, and the card 1 to 10."
    )


def check_deal(name: str, deal: Any) -> str | Hand:
    """Make sure that something is a way to start: one of DEALS, or a hand."""
    if (deal := as_state(deal)) in HANDS:
        return HANDS[HANDS.index(deal)]
    if deal not in DEALS:
        problem = phrase("The start must be 'fresh', 'any' or a hand, not {value}.", value=quoted(deal))
        raise BadValueError(sentences(problem, what_a_hand_is()))
    return str(deal)


class Blackjack(ValuedWorld):
    """Get nearer to 21 than the dealer, without going over. A state is (sum, dealer's card, usable ace).

    `start` is "fresh" for a real deal, "any" for every hand alike, or one hand, like (13, 2, True).

    >>> [(round(chance, 3), state) for chance, state, _, _ in Blackjack().outcomes((20, 5, False), "hit")]
    [(0.077, (21, 5, False)), (0.923, 'bust')]
    """

    PRESETS: ClassVar = {"blackjack": Preset(deferred("Get nearer to 21 than the dealer, without going over."))}
    OTHER_NAMES: ClassVar[Mapping[str, str]] = {"natural": deferred("Type naturals instead.")}

    deal = Setting[Any](
        "fresh",
        deferred("How a game starts: with a fresh deal, or with any hand, all as likely."),
        kind="word",
        choices=DEALS,
        check=check_deal,
    )
    naturals = Switch(False, deferred("Whether 21 from the first two cards wins, unless the dealer has the same."))

    moves = ("stick", "hit")
    input_names = ("sum", "dealer", "ace")
    # Some choices differ by a hundredth of a bet. Only plain averages of very many games can tell them apart.
    suggested: ClassVar[Mapping[str, Any]] = {
        "gamma": 1.0,
        "learning_rate": 1.0,
        "patience": 1.0,
        "explore": 0.5,
        "check_from": 50_000,
        "network": {"warning": deferred('A small network cannot tell such close choices apart. Try "q-learning".')},
    }

    @property
    def start(self) -> Any:
        """The chance of each first hand."""
        if self.deal != "fresh":
            return dict.fromkeys(HANDS, 1 / len(HANDS)) if self.deal == "any" else self.deal
        dealt: dict[tuple[int, Any], float] = dict(drawing_to(SUMS[0]))
        if self.naturals:
            dealt[21, True] -= CHANCE_OF_NATURAL
            dealt[21, NATURAL] = CHANCE_OF_NATURAL
        return {(total, card, ace): share * CARDS[card] for (total, ace), share in dealt.items() for card in CARDS}

    @start.setter
    def start(self, start: Any) -> None:
        self.deal = start

    def actions(self, state: Any) -> tuple[str, ...]:
        """Stick, or hit to take another card."""
        if state in REWARDS:
            return ()
        if state not in HANDS and state not in [(21, card, NATURAL) for card in CARDS]:
            problem = phrase("{state} is not a state of this world.", state=quoted(state))
            raise NotFoundError(sentences(problem, what_a_hand_is()))
        return self.moves

    def outcomes(self, state: Hand, action: str) -> list[Outcome]:
        """After the player sticks, the dealer takes cards up to 17 or more."""
        total, shown, ace = state
        results: dict[Any, float] = defaultdict(float)
        if action == "hit":
            for card, chance in CARDS.items():
                after, usable = with_card(total, bool(ace), card)
                results["bust" if after > 21 else (after, shown, usable)] += chance
        elif ace == NATURAL:
            matched = {1: CARDS[10], 10: CARDS[1]}.get(shown, 0.0)
            results.update(win=1 - matched, draw=matched)
        else:
            for (dealer, _), chance in drawing_to(17, *with_card(0, False, shown)).items():
                results["win" if dealer > 21 or dealer < total else "draw" if dealer == total else "lose"] += chance
        return [
            Outcome(min(chance, 1.0), result, REWARDS.get(result, 0.0), result in REWARDS)
            for result, chance in results.items()
            if chance
        ]

    def inputs(self, state: Hand) -> list[float]:
        """The three parts of a hand, each from -1 to 1."""
        total, shown, ace = state
        return [(total - 16.5) / 4.5, (shown - 5.5) / 4.5, 1.0 if ace else -1.0]

    def findings_picture(self, findings: Findings) -> "Picture":
        from mazepup.pictures.page.panels import Panels
        from mazepup.pictures.values.plane import Plane, PolicyMap
        from mazepup.pictures.values.surface import Surface

        def by_place(hands: Mapping[Any, Any], usable: bool) -> dict[tuple[int, int], Any]:
            return {(card, total): each for (total, card, ace), each in hands.items() if ace == usable}

        actions = {hand: findings.likeliest(hand) for hand in findings.choices}
        here = {findings.here: None} if findings.here in HANDS else {}
        axes, maps = (phrase("dealer's card"), phrase("sum")), list[Plane]()
        for ace, policy, value in (
            (True, phrase("Policy, usable ace"), phrase("Value, usable ace")),
            (False, phrase("Policy, no usable ace"), phrase("Value, no usable ace")),
        ):
            marks: dict[str, Any] = {"here": next(iter(by_place(here, ace)), None), "x_names": {1: phrase("A")}}
            if cells := by_place(actions, ace):
                maps.append(PolicyMap(cells, *axes, policy, signs={"hit": "h", "stick": "S"}, **marks))
            if cells := by_place(findings.values, ace):
                maps.append(Surface(cells, *axes, value, limits=(-1, 1), **marks))
        return Panels(*maps) if maps else self._table_top(findings.here)

    def _table_top(self, hand: Any) -> "Picture":
        from mazepup.pictures.values.moments import Cards

        if hand in ENDED:
            return Cards(phrase(ENDED[hand]), [(phrase("reward"), f"{REWARDS[hand]:g}", phrase(ENDED[hand]))])
        total, card, ace = hand or ((13, 2, True) if self.deal in DEALS else self.deal)
        face = phrase("A") if card == 1 else str(card)
        told = phrase("The player's sum is {total}, and the dealer shows {card}.", total=total, card=face)
        note = phrase("An ace counts as 11.") if ace else ""
        return Cards(sentences(told, note), [(phrase("sum"), str(total), note), (phrase("dealer's card"), face, "")])
