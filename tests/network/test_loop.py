"""The whole training loop, at a tiny size."""

import json
import os
import random
import subprocess
import sys
import time

import network_file
import pytest
from batch import BUILD
from conftest import ROOT
from loop import VARIANTS, deserves_promotion
from workplace import follow_the_loop

SIZE = """--games 60 --nodes 200 --examples 1 --tune-games 4 --tune-ms 1 --match-games 20
--match-ms 1 --cores 2""".split()


def start(folder, *flags):
    command = [sys.executable, "-B", ROOT / "tools/train/loop.py", folder, *SIZE, *flags]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def log_of(folder):
    return (folder / "log.txt").read_text() if (folder / "log.txt").exists() else ""


def wait_for(condition):
    give_up = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.005)


def place_of(folder):
    state = json.loads((folder / "state.json").read_text())
    return state["round"], state["step"]


def whole_games(folder):
    """Fails if a file is damaged."""
    return {
        path.name: subprocess.check_output(
            [BUILD / "records", "export", path], text=True
        ).splitlines()
        for path in (folder / "games").iterdir()
    }


def test_killed_ten_times_it_loses_only_the_step_in_hand(tmp_path):
    chance, place, games = random.Random(1), (1, 0), {}
    for _ in range(10):
        lines = log_of(tmp_path).count("core-hours") + chance.randint(1, 5)
        loop = start(tmp_path, "--core-hours", "1")
        wait_for(lambda: log_of(tmp_path).count("core-hours") >= lines or loop.poll())  # noqa: B023
        time.sleep(chance.random() * 0.1)
        loop.kill()
        assert loop.communicate()[1] == ""
        kept = whole_games(tmp_path)
        assert place_of(tmp_path) >= place
        assert all(kept[name][: len(earlier)] == earlier for name, earlier in games.items())
        place, games = place_of(tmp_path), kept

    rounds = max(place[0], 2)
    assert start(tmp_path, "--core-hours", "1", "--rounds", str(rounds)).wait() == 0
    state = json.loads((tmp_path / "state.json").read_text())
    assert [verdict["round"] for verdict in state["verdicts"]] == list(range(1, rounds + 1))
    for number in range(rounds + 1):
        network_file.read(tmp_path / f"players/{number}.bin")
    played = {name: lines for name, lines in whole_games(tmp_path).items() if "spare" not in name}
    assert len(played) == (2 * len(VARIANTS) + 1) * rounds
    for lines in played.values():
        assert sorted(int(line.split()[0]) for line in lines) == list(range(len(lines)))
    assert (tmp_path / "elo.png").read_bytes().startswith(b"\x89PNG")


def test_it_pauses_refuses_a_twin_and_stops_at_its_budget(tmp_path):
    (tmp_path / "paused").touch()
    loop = start(tmp_path, "--core-hours", "1e-9", "--games", "600")
    wait_for(lambda: "paused" in log_of(tmp_path))
    assert "already running" in start(tmp_path, "--core-hours", "1").communicate()[1]
    assert place_of(tmp_path) == (1, 0) and loop.poll() is None
    (tmp_path / "paused").unlink()
    assert loop.wait() == 0
    assert place_of(tmp_path) == (1, 1)


def test_a_step_does_not_start_once_its_loop_is_no_longer_its_parent():
    parent, stranger = os.getpid(), os.getppid()
    assert subprocess.call(["true"], preexec_fn=lambda: follow_the_loop(parent)) == 0
    assert subprocess.call(["true"], preexec_fn=lambda: follow_the_loop(stranger)) == 1


@pytest.mark.parametrize(
    ("main", "other", "promoted"),
    [(0.6, 0.5, True), (0.5, 0.5, False), (0.45, 0.55, False), (0.7, 0.3, False)],
)
def test_a_candidate_must_lead_overall_and_not_trail_under_any_rule(main, other, promoted):
    assert deserves_promotion([[main] * 400, [other] * 40]) == promoted
