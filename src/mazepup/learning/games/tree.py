"""Every position of a game, numbered once, with what perfect play makes of each."""

from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from mazepup.basics.errors import WorldError
from mazepup.basics.game import RESULTS, Game, Move, Position
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import quoted

MOST_POSITIONS, MOST_MOVES, LONGEST_GAME = 50_000, 1_000_000, 1_000
TOO_BIG = deferred(
    "This game is too big for matchboxes. The limit is {positions:,} positions and {moves:,} moves. "
    "Try a smaller board."
)
_BUILT_IN: dict[tuple[str, bool], "Tree"] = {}


class Tree:
    """A node is the number of a position with one player to move: player 0 starts, at node 0.

    With `merged`, a position and its twins are one node, and `positions` holds the first that was met.
    """

    def __init__(self, game: Game, merged: bool) -> None:
        self.game, self.merged = game, merged
        self.nodes: dict[tuple[Position, int], int] = {}
        self.positions: list[Position] = []
        self.depths: list[int] = []  # The fewest moves that lead here.
        self.moves: list[list[Move]] = []
        self.nexts: list[list[int]] = []
        self.results: dict[int, int] = {}  # Where the game is over, for the player whose turn it would be.
        self._walk()
        try:
            self.last_first = list(TopologicalSorter(dict(enumerate(self.nexts))).static_order())
        except CycleError as loop:
            raise WorldError(
                phrase(
                    "This game may never end: the position {position} can come round again. Change the rules so "
                    "that every move brings the end closer.",
                    position=quoted(self.positions[loop.args[1][0]]),
                )
            ) from None

    def player(self, node: int) -> int:
        """Whose turn it is."""
        return self.depths[node] % 2

    def twins(self, position: Position) -> list[Position]:
        """The positions that count as this one."""
        return list(self.game.twins(position)) if self.merged else [position]  # type: ignore[attr-defined]

    def _walk(self) -> None:
        game, seen = self.game, 0
        if callable(game.start):
            raise WorldError(phrase("A game's start is a position, not a function. Write it like this: start = 5"))
        self._number(game.start, depth=0)
        for node, position in enumerate(self.positions):  # The list grows as we go.
            moves = game.moves(position)
            if not hasattr(moves, "__iter__") or isinstance(moves, str):
                raise WorldError(
                    phrase(
                        "moves({position}) gave {moves}. Return a list of moves, or [] at the end.",
                        position=quoted(position),
                        moves=quoted(moves),
                    )
                )
            self.moves.append(moves := list(moves))
            if (seen := seen + len(moves)) > MOST_MOVES:
                raise WorldError(phrase(TOO_BIG, positions=MOST_POSITIONS, moves=MOST_MOVES))
            self.nexts.append([self._number(game.after(position, move), self.depths[node] + 1) for move in moves])
            if not moves:
                result = game.result(position)
                if not isinstance(result, str) or result not in RESULTS:
                    raise WorldError(
                        phrase(
                            'result({position}) gave {result}. Return "win", "draw" or "loss", '
                            "for the player who has no move.",
                            position=quoted(position),
                            result=quoted(result),
                        )
                    )
                self.results[node] = RESULTS[result]
        if not self.moves[0]:
            raise WorldError(
                phrase("This game is over before it begins: moves({start}) gave no moves.", start=quoted(game.start))
            )

    def _number(self, position: Position, depth: int) -> int:
        try:
            node = self.nodes.get((position, depth % 2))
        except TypeError:
            raise WorldError(
                phrase(
                    "{position} cannot be a position, because it can change. Use a number, a word, or a tuple of "
                    "them, like (2, 3).",
                    position=quoted(position),
                )
            ) from None
        if node is None:
            if position is None:
                raise WorldError(
                    phrase("after(position, move) gave nothing back. End it with: return the_new_position")
                )
            if depth > LONGEST_GAME:
                raise WorldError(
                    phrase(
                        "This game may never end: it is still going after {moves:,} moves. When the game is over, "
                        "moves(position) must return [].",
                        moves=LONGEST_GAME,
                    )
                )
            if (node := len(self.positions)) == MOST_POSITIONS:
                raise WorldError(phrase(TOO_BIG, positions=MOST_POSITIONS, moves=MOST_MOVES))
            self.positions.append(position)
            self.depths.append(depth)
            for twin in (position, *self.twins(position)):
                self.nodes[twin, depth % 2] = node
        return node

    @cached_property
    def different_moves(self) -> list[list[int]]:
        """The places of each node's moves, leaving out any that is a mirror image of an earlier one."""
        return [self._different_moves(node) for node in range(len(self.moves))]

    def _different_moves(self, node: int) -> list[int]:
        position, places, seen = self.positions[node], [], set[Position]()
        unchanged = [turn for turn, twin in enumerate(self.twins(position)) if twin == position]
        if len(unchanged) < 2:
            return list(range(len(self.moves[node])))
        for place, move in enumerate(self.moves[node]):
            if (after := self.game.after(position, move)) not in seen:
                places.append(place)
                twins = self.twins(after)
                seen.update(twins[turn] for turn in unchanged)
        return places

    def turned(self, node: int, place: int, position: Position) -> Move:
        """One of a node's moves, as it is made in `position`, which may be a turned or flipped twin."""
        game, own, move = self.game, self.positions[node], self.moves[node][place]
        if position == own:
            return move
        after = self.twins(game.after(own, move))[self.twins(own).index(position)]
        for twin_move in game.moves(position):
            if game.after(position, twin_move) == after:
                return twin_move
        raise WorldError(
            phrase(
                "twins({own}) lists {position}, but the two do not have the same moves.",
                own=quoted(own),
                position=quoted(position),
            )
        )

    @cached_property
    def scores(self) -> list[int]:
        """Minimax, for the player to move: above 0 is a win and below 0 a loss. A sooner end is further from 0."""
        scores, top = [0] * len(self.positions), len(self.positions) + 1
        for node in self.last_first:
            if node in self.results:
                scores[node] = self.results[node] * top
            else:
                best = -min(scores[after] for after in self.nexts[node])
                scores[node] = best - (best > 0) + (best < 0)
        return scores

    @cached_property
    def perfect_nexts(self) -> list[list[int]]:
        """Where each node's best moves lead."""
        lowest = [min((self.scores[after] for after in nexts), default=0) for nexts in self.nexts]
        return [
            [after for after in nexts if self.scores[after] == score]
            for nexts, score in zip(self.nexts, lowest, strict=True)
        ]


def is_built_in(game: Game) -> bool:
    """False for a user's own game, whose rules may hang on things that we cannot see."""
    return type(game).__module__.startswith("mazepup.")


def tree_of(game: Game, merged: bool) -> Tree:
    """Number a game's positions. A built-in game is walked only once."""
    if not is_built_in(game):
        return Tree(game, merged)
    if (key := (repr(game), merged)) not in _BUILT_IN:
        twin = object.__new__(type(game))  # The tree is shared, so it must not see later changes to this game.
        vars(twin).update(vars(game))
        _BUILT_IN[key] = Tree(twin, merged)
    return _BUILT_IN[key]
