import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
sys.path.insert(0, str(ROOT / "tools/match"))

import elo  # noqa: E402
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


def runner(*attempts):
    """Gives each attempt's scores in turn, with None for a false start, and notes its openings."""
    asked = []

    def play_pairs(openings):
        scores = attempts[len(asked)]
        asked.append(openings)
        return [
            match.Game(number, score or 0, "", ([], []) if score is None else ([1], [1]))
            for number, score in enumerate(scores, 1)
        ]

    return play_pairs, asked


def test_a_false_start_is_replayed_and_its_partner_stands():
    play_pairs, asked = runner([1, 1, 0.5, None, None, 0], [1, 0, 1, None])
    games = match.play_with_replays(["a", "b", "c"], play_pairs)
    assert asked == [["a", "b", "c"], ["b", "c"]]
    assert match.pairs_of(games) == [1, 0.25, 0.5]


def test_a_pair_that_never_gets_both_games_does_not_count():
    play_pairs, _ = runner([1, None, 0, 0, 1], *[[1, None]] * (match.ATTEMPTS - 1))
    games = match.play_with_replays(["a", "b", "c"], play_pairs)
    assert [game.number for game in games] == [3, 4]


def test_elo_and_sprt():
    assert elo.elo(0.64) == pytest.approx(100, abs=0.1)
    assert elo.log_likelihood_ratio([0.5, 1] * 50, 0, 30) > elo.SPRT_BOUND
    assert elo.log_likelihood_ratio([0.5, 0] * 50, 0, 30) < -elo.SPRT_BOUND


def test_the_interval_is_over_pairs_and_never_empty():
    assert elo.pair_scores([1, 0, 1, 0.5, 1]) == [0.5, 0.75]
    assert elo.elo_interval([0.25, 0.75] * 50) == pytest.approx((-34.2, 34.2), abs=0.1)
    low, high = elo.elo_interval([0.5] * 4)
    assert low < 0 < high


def test_openings_are_flipped_for_the_runner():
    assert match.flip_rows("J9 a15\r\n\r\n", 15) == "j7a1\n"
