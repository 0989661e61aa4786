"""Reasons and refutations in a review's JSON. tests/engine/test_reasons.c checks their truth."""

import re

import pytest
from service import Service, names

BLAME = {"mistake", "blunder", "missed_win"}
WEAK_GAME = "h8i9j8i8i7a1j6g9k5l4j7j9h7k7g7f7i5i6"


def test_an_ignored_open_three_is_named(server):
    move = server.ask("review", moves="h8i9g9i7j10i8a1", nodes=20000)["moves"][-1]
    reason, line = move["reason"], names(move["refutation"])
    four, *stones = names(reason["points"])
    assert (reason["kind"], sorted(stones)) == ("ignored_three", ["i7", "i8", "i9"])
    assert four in ("i6", "i10")
    assert (line[0], len(line)) == (four, 3)
    assert reason["text"] == (
        "Black's a1 does not stop White's open three (i7, i8, i9), "
        f"so White can make an unstoppable open four at {four}."
    )


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro", "caro6"])
def test_just_the_blamed_moves_have_a_reason_and_a_legal_refutation(server, rule):
    moves = server.ask("review", moves=WEAK_GAME, rule=rule, nodes=2000)["moves"]
    played = [move["move"]["name"] for move in moves]
    assert any(move["reason"] for move in moves)
    for move in moves:
        if move["judgement"] not in BLAME:
            assert (move["reason"], move["refutation"]) == (None, [])
            continue
        assert re.fullmatch(r"(Black|White)'s [ -~]+\.", move["reason"]["text"])
        assert move["refutation"]
        line = played[: move["ply"]] + names(move["refutation"])
        end = server.move(moves=line, rule=rule, nodes=1, grids=False)
        if move["reason"]["kind"].startswith(("allowed", "ignored")):
            assert end["status"] == ("white_won" if move["player"] == "black" else "black_won")


@pytest.mark.parametrize("turn", [lambda x, y: (14 - x, y), lambda x, y: (y, 14 - x)])
def test_a_turned_game_has_turned_reasons(server, turn):
    def explained(moves, place):
        return [
            (
                move["reason"]["kind"],
                [place(point["x"], point["y"]) for point in move["reason"]["points"]],
                [place(point["x"], point["y"]) for point in move["refutation"]],
            )
            for move in moves
            if move["reason"]
        ]

    moves = server.ask("review", moves=WEAK_GAME, nodes=2000)["moves"]
    points = [turn(move["move"]["x"], move["move"]["y"]) for move in moves]
    turned = server.ask("review", moves=[{"x": x, "y": y} for x, y in points], nodes=2000)["moves"]
    assert len(explained(moves, turn)) > 2
    assert explained(turned, lambda x, y: (x, y)) == explained(moves, turn)


def test_a_foul_ends_the_game_and_has_no_refutation(server):
    reply = server.ask("review", moves="h8a1i8a3j9a5j10o1j8", rule="renju", nodes=2000)
    move = reply["moves"][-1]
    assert (move["reason"]["kind"], move["refutation"]) == ("foul", [])
    assert "j8 makes two open threes at once" in move["reason"]["text"]


def test_a_pass_has_a_reason_and_is_in_no_refutation(server):
    moves = server.ask("review", moves="h8 i9 g9 i7 j10 i8 pass pass", nodes=2000)["moves"][-2:]
    assert [move["reason"]["kind"] for move in moves] == ["ignored_three", "missed_open_four"]
    assert moves[0]["reason"]["text"].startswith("Black's pass ")
    assert all(move["refutation"] and "pass" not in names(move["refutation"]) for move in moves)


def test_reasons_keep_within_the_cap_on_a_review():
    with Service("--max-review-nodes", 3000) as service:
        moves = service.ask("review", moves=WEAK_GAME)["moves"]
        blamed = [move for move in moves if move["judgement"] in BLAME]
        assert blamed and all(move["reason"] and move["refutation"] for move in blamed)
        assert service.metric("nodes_total") <= 3000
