import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
sys.path.insert(0, str(ROOT / "tools"))

import match  # noqa: E402

GAME = "(;FF[4]GM[4]GN[{}]PB[{}]RE[{}]TE[{}]\n;B[aa]C[opening move];W[bb]C[30ms];B[cc]C[10ms])\n\n"


def test_the_report_follows_each_engine_through_both_colours():
    sgf = GAME.format(1, "first", "B+1", "Black win by five")
    sgf += GAME.format(2, "second", "B+1", "Black win by time forfeit")
    games = match.read_games(sgf)
    assert [(game.score, game.move_ms) for game in games] == [(1, ([10], [30])), (0, ([30], [10]))]
    report = match.report(games, (0, 30))
    assert "score 50.0% in 2 games" in report
    assert "first lost: Black win by time forfeit" in report


def test_elo_and_sprt():
    assert match.elo(0.64) == pytest.approx(100, abs=0.1)
    assert match.log_likelihood_ratio([0.5, 1] * 50, 0, 30) > match.SPRT_BOUND
    assert match.log_likelihood_ratio([0.5, 0] * 50, 0, 30) < -match.SPRT_BOUND


def test_openings_are_flipped_for_the_runner():
    assert match.flip_rows("J9 a15\r\n\r\n", 15) == "j7a1\n"


def test_selfplay_resumes_after_a_cut_line_and_feeds_the_fit(tmp_path):
    def play(name, count):
        command = [
            BUILD / "selfplay",
            "games",
            tmp_path / name,
            str(count),
            "renju",
            "9",
            "100",
            "1",
        ]
        subprocess.run(command, check=True, capture_output=True)
        return sorted((tmp_path / name).read_text().splitlines())

    play("cut", 3)
    (tmp_path / "cut").write_bytes((tmp_path / "cut").read_bytes()[:-7])
    assert play("cut", 6) == play("whole", 6)
    fit = subprocess.run(
        [BUILD / "fit", tmp_path / "cut"], check=True, capture_output=True, text=True
    )
    assert fit.stdout.count("{") == (ROOT / "engine/eval/weights.inc").read_text().count("{")


def test_tuning_plays_each_opening_twice_and_resumes_from_the_games(tmp_path):
    games = tmp_path / "games"
    command = [BUILD / "selfplay", "tune", games, "200", "freestyle", "9", "100", "1"]
    tuned, again = (subprocess.check_output(command, text=True) for _ in range(2))
    assert tuned == again
    source = (ROOT / "engine/search/tuning.c").read_text()
    assert tuned not in source
    assert all(line.split("=")[0] in source for line in tuned.splitlines())
    openings = {
        int(words[0]): [word for word in words[4:] if ":" not in word]
        for words in map(str.split, games.read_text().splitlines())
    }
    assert openings[0] == openings[1] != openings[2]
