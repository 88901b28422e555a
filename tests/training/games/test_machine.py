"""Using a machine: its rules by hand, its boxes, a pupil's own game, typing moves, files and mistakes."""

import io
import json
import xml.etree.ElementTree as ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazepup import Coins, Hexapawn, Matchboxes, MazepupError, NoughtsAndCrosses
from mazepup.training.games.match import Match
from mazepup.training.games.saving import from_data, to_data


class TwoPiles:
    """Take any number from one pile. Whoever takes the last one wins."""

    start = (3, 2)

    def moves(self, piles):
        return [(pile, take) for pile in (0, 1) for take in range(1, piles[pile] + 1)]

    def after(self, piles, move):
        return tuple(size - move[1] * (pile == move[0]) for pile, size in enumerate(piles))

    def result(self, piles):
        return "loss"


class TwinPiles(TwoPiles):
    def twins(self, piles):
        return [piles, piles[::-1]]


def own(**parts):
    return type("Own", (TwoPiles,), parts)()


def forced(machine, *moves):
    """Play a game in which the machine draws the beads that we say."""
    match = Match(machine.game, machine)
    for move in moves:
        match.drawn = move if match.machines_turn else None
        match.machine_move() if match.machines_turn else match.move(move)
    return match


@pytest.mark.parametrize(("rule", "left"), [("resign", (1, 1, 0)), ("cascade", (1, 0, 0)), ("every bead", (0, 0, 0))])
def test_each_rule_takes_its_own_stones_after_a_loss(rule, left):
    machine = Matchboxes(Coins(5), rule=rule)
    forced(machine, 1, 1, 1, 1, 1)
    assert (machine.boxes[5][1], machine.boxes[3][1], machine.boxes[1][1]) == left


def test_at_an_empty_box_it_resigns_and_loses_the_stone_that_led_there():
    machine = Matchboxes(Coins(5))
    machine.boxes[1][1] = 0
    match = forced(machine, 2, 2)
    assert match.machine_move() is None
    assert (match.resigned, machine.losses, machine.boxes[5][2]) == (True, 1, 0)
    assert match.lesson("stone") == "1 stone comes out of box 5."


def test_hexapawn_wins_add_a_bead_to_the_last_move_up_to_three():
    machine, found = Matchboxes(Hexapawn()), []
    for _ in range(3):
        match = forced(machine, "a1-a2", "b3-a2", "c1-c2", "a2-a1")
        found.append(match.opened[-1]["a2-a1"])
    assert (found, match.opened[0]["b3-a2"]) == ([2, 3, 3], 1)


def test_menace_rewards_every_bead_and_a_turned_board_shares_its_box():
    menace = Matchboxes(NoughtsAndCrosses())
    match = Match(menace.game, menace)
    match.place(5), match.move(8)  # The box was first met with X at the top.
    move = match.box.moves[0]
    assert move in (7, 9)
    match.place(move), match.move(2), match.place(10 - move)
    menace._learn(match.trail, match.result)
    assert menace.boxes["........."][5] == 8 + 3
    assert menace.boxes["....O..X."][move] == menace.boxes[".X..O...."][1] == 4 + 3


def test_a_changed_rule_applies_from_the_next_game():
    machine = Matchboxes(Coins(5))
    forced(machine, 1, 1, 2, 1)
    machine.win = 2
    forced(machine, 1, 1, 2, 1)
    assert (machine.boxes[3][2], list(machine.history.rewards)) == (3, [0, 2])


def test_new_starting_beads_never_wipe_out_work():
    machine = Matchboxes(Coins(5))
    machine.start_beads = 2
    machine.boxes[5][2] = 0
    machine.start_beads = 3
    assert dict(machine.boxes[5]) == {1: 2, 2: 0}
    machine.forget()
    assert dict(machine.boxes[5]) == {1: 3, 2: 3}


def test_boxes_set_by_hand_make_it_unbeatable_without_a_game():
    machine = Matchboxes(Coins(5))
    machine.boxes[5], machine.boxes[3], machine.boxes[2] = {1: 4}, {2: 1}, {1: 1}
    assert (machine.unbeatable, machine.diagnose().never_met) == (True, [5, 3, 2, 1])
    machine.boxes[3][1] += 1
    assert (machine.unbeatable, machine.diagnose().beatable, machine.diagnose().chance) == (False, {3: [1]}, 0.5)


def test_a_pile_that_the_starter_must_lose_empties_the_first_box_and_says_so(capsys):
    machine = Matchboxes(Coins(4), seed=1)
    assert machine.train(100, against="perfect").games < 100
    assert "first box is empty" in capsys.readouterr().out
    assert "can never be unbeatable" in repr(machine.diagnose())


@pytest.mark.parametrize("game", [TwoPiles(), TwinPiles()])
def test_a_pupils_own_game_is_learnt_with_or_without_mirrors(game, tmp_path):
    machine = Matchboxes(game, seed=1)
    machine.train()
    assert [move for move, beads in machine.boxes[3, 2].items() if beads] == [(0, 1)]  # Make the piles equal.
    assert "(0, 1): 1" in repr(machine.boxes)
    machine.save(tmp_path / "own.json")
    assert Matchboxes.open(tmp_path / "own.json", game).unbeatable
    for other, message in (
        (None, "Give it again"),
        (type("Own", (type(game),), {"start": (3, 3)})(), "different game"),
    ):
        with pytest.raises(MazepupError, match=message):
            Matchboxes.open(tmp_path / "own.json", other)


@pytest.mark.parametrize("game", [Coins(7), Hexapawn(), NoughtsAndCrosses()])
def test_a_saved_machine_goes_on_exactly_where_it_stopped(game, tmp_path):
    machine = Matchboxes(game, seed=3, win=2)
    machine.train(20)
    machine.save(tmp_path / "machine.json")
    opened = Matchboxes.open(tmp_path / "machine.json")
    machine.train(50), opened.train(50)
    assert to_data(opened) == to_data(machine)
    for result in (machine, machine.boxes, machine.history, machine.diagnose(), machine.test()):
        result.save(tmp_path / "picture.svg")
        ElementTree.parse(tmp_path / "picture.svg")
        assert repr(result).isascii()


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3), st.lists, max_leaves=4
)
SAVED = to_data(Matchboxes(Coins(5), seed=1))


@given(st.sampled_from(sorted(SAVED)), JSON)
def test_a_damaged_file_is_refused_or_still_plays(key, value):
    try:
        machine = from_data(Matchboxes, json.loads(json.dumps(SAVED | {key: value})))
    except MazepupError:
        return
    assert machine.train(1).games == 1


def test_typed_moves_play_a_game_and_a_wrong_one_is_asked_again(monkeypatch, capsys):
    machine = Matchboxes(Coins(5), seed=1)
    machine.boxes[5] = {2: 1}
    monkeypatch.setattr("sys.stdin", io.StringIO("3\nhint\n 2\nq\n"))
    machine.play()
    said = capsys.readouterr().out
    assert "'3' is not a move that can be made here. Choose 1 or 2." in said
    assert "a game that beats it" in said
    assert "You win! 1 bead comes out of box 1." in said


def set_beads(beads):
    Matchboxes(Coins(5)).boxes[5][1] = beads


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (lambda: set_beads(-1), "cannot hold -1 beads"),
        (lambda: set_beads(0.5), "whole number"),
        (lambda: Matchboxes(Coins(5)).boxes[4], "no box for the position 4. Try 5, 3 or 2"),
        (lambda: Matchboxes(Coins(5)).boxes[1][2], "no beads for 2"),
        (lambda: Matchboxes(Coins), "brackets"),
        (lambda: Matchboxes("coins"), "not a game"),
        (lambda: Coins(0), "from 2 to 30"),
        (lambda: Matchboxes(Coins(5), rule="casade"), "Did you mean 'cascade'"),
        (lambda: Matchboxes(Coins(5), mirrors="share a box"), "no mirror images"),
        (lambda: Matchboxes(Coins(5)).train(5, against="perfct"), "Did you mean 'perfect'"),
        (lambda: Matchboxes(Coins(5)).train(5, against=lambda coins: 3), "Your function was given .* 3 is not a move"),
        (lambda: Matchboxes(Coins(5)).train(5, against=Matchboxes(Coins(5))), 'goes="second"'),
        (lambda: Matchboxes(Coins(5)).train(5, against=Matchboxes(Hexapawn())), "same game"),
        (lambda: Matchboxes(own(after=lambda _, piles, move: piles)), "never end.*come round again"),
        (lambda: Matchboxes(own(start=0, moves=lambda _, n: [1], after=lambda _, n, move: n + 1)), "never end"),
        (lambda: Matchboxes(own(start="", moves=lambda _, s: ["a", "b"], after=lambda _, s, m: s + m)), "too big"),
        (lambda: Matchboxes(own(start=[3, 2])), "cannot be a position"),
        (lambda: Matchboxes(own(after=lambda *_: None)), "gave nothing back"),
        (lambda: Matchboxes(own(moves=lambda *_: None)), "Return a list"),
        (lambda: Matchboxes(own(result=lambda *_: -1)), 'Return "win"'),
    ],
)
def test_a_mistake_is_explained(wrong, message):
    with pytest.raises(MazepupError, match=message):
        wrong()
