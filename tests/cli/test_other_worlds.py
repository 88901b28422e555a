"""BoxPushing maps and Gymnasium's environments on the command line."""

import pytest


def test_boxpushing_is_trained_solved_and_played(mazepup):
    assert mazepup("train boxpushing --seed 1 --json").json["reward"] == -171
    assert mazepup("solve boxpushing --level 2022 --json").json["value"] == -388
    assert "ends in a fall after 2 steps, for a reward of -229" in mazepup("play boxpushing", typed="right right").words


def test_a_boxpushing_map_is_told_from_a_maze(mazepup, tmp_path):
    (tmp_path / "map.txt").write_bytes(b"My level\r\n\r\n....\r\nab.g\r\n..x.\r\n")
    assert "exact value is -5." in mazepup("solve map.txt").words  # Two pushes: -1 - 1 - 1, then -1 - 1 - 0.
    (tmp_path / "map.txt").write_text("....\nAB.G\n..o.")
    result = mazepup("train map.txt")
    assert (result.code, "line 3, column 3" in result.error, "BoxPushing" in result.error) == (2, True, True)


def test_a_gymnasium_id_is_a_world_and_its_saved_agent_carries_on(mazepup):
    pytest.importorskip("gymnasium")
    first = mazepup("train CliffWalking-v1 --seed 1 --json --save pup.json").json
    assert (first["steps"], first["reward"]) == (13, -13)
    assert mazepup("train pup.json --episodes 3 --json").json["episodes"] == first["episodes"] + 3
    assert "Did you mean 'CliffWalking-v1'?" in mazepup("train cliffwalking-v1").error
    assert "--slip is not a setting of Taxi-v4" in mazepup("train Taxi-v4 --slip 0.1").error


def test_a_rover_that_does_not_drive_well_is_told_what_to_type(mazepup):
    told = mazepup("train laps --seed 7001 --episodes 60").words
    assert "It does not drive well: it passed 6 of 20 tests." in told
    assert told.endswith("Try this: train for longer, with --episodes 160")
    assert mazepup("train laps --seed 7001 --episodes 160").words.count("20 of 20 episodes reached the goal") == 1
    assert mazepup("train find-light --seed 1 --step-limit 3").words.endswith("a new agent with --step-limit default")
    assert "does not drive" not in mazepup("train find-light --seed 1 --step-limit default").words


def test_a_world_with_no_routes_shows_its_own_picture_and_uses_its_own_gamma(mazepup):
    assert "At gamma 0.9, the start's exact value is 15.5." in mazepup("solve racing-car").words
    assert "over the 3 starts" in mazepup("solve gambler --goal 4 --heads 0.5").words
    trained = mazepup("train blackjack --naturals on --episodes 50 --seed 1").words
    assert "Policy, usable ace" in trained
    assert "route" not in trained
