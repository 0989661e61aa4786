import itertools
import json

import pytest
from service import Service, gomokud, untimed

GAME = "f7 g9 e11 g6 c3 g8 a1 o15 a3 g7 g10 g5"
LIMITS = {"nodes": 5000}


def judgements(reply):
    return [move["judgement"] for move in reply["moves"]]


def test_the_losing_move_and_the_lost_game(server):
    reply = server.ask("review", moves="h8 h9 a1 i9 a15 j9 o1 k9 l9 g9", from_ply=3, **LIMITS)
    assert judgements(reply)[:2] == ["opening", "opening"]
    assert judgements(reply)[6::2] == ["blunder", "already_lost"]
    assert (reply["moves"][7]["mate"], reply["moves"][9]["black_win_rate"]) == (-2, 0)
    assert sum(reply["summary"]["white"][kind] for kind in set(judgements(reply))) == 5


def test_a_missed_win(server):
    # Both sides have an open three, and Black, who is first, plays in the corner.
    reply = server.ask("review", moves="b7 h9 b8 i9 b9 j9 o1", **LIMITS)
    assert judgements(reply)[6] == "missed_win"
    assert reply["moves"][6]["best"]["name"] in ("b6", "b10")


def test_a_blunder_in_a_playable_game_is_the_decisive_ply(server):
    # White's a1 ignores the open three on the b file.
    reply = server.ask("review", moves="b7 c8 b8 c9 b9 a1 b10 b11 b6", **LIMITS)
    assert judgements(reply)[5::2] == ["blunder", "already_lost"]
    assert reply["summary"]["decisive_ply"] == 6
    assert reply["moves"][5]["pv"][0]["name"] in ("b6", "b10")


def test_a_forced_move_is_never_blamed(server):
    move = server.ask("review", moves="h8 g8 i8 h9 j8 g7 k8 l8", **LIMITS)["moves"][-1]
    assert (move["judgement"], move["loss"]) == ("forced", 0)


def test_a_forbidden_last_move_loses(server):
    reply = server.ask("review", moves="k2k3i7k4j7k5l8a15m9k6k7", rule="renju", **LIMITS)
    assert (reply["status"], reply["moves"][-1]["black_win_rate"]) == ("white_won", 0)


def test_a_board_is_no_game(server):
    assert server.post("/v1/review", {"board": ["....."] * 5}).status == 422


def test_the_server_caps_the_work():
    with Service("--max-review-nodes", 3600) as service:
        assert "100 nodes a move" in service.ask("review", moves=GAME)["warnings"][0]
        assert 0 < service.metric("nodes_total") <= 3600


def test_the_command_gives_the_same_reply_or_a_table(server, tmp_path):
    (tmp_path / "game.txt").write_text(GAME)
    flags = [tmp_path / "game.txt", "--nodes", 5000, "--from-ply=3", "--rule", "standard"]
    served = server.ask("review", moves=GAME, from_ply=3, rule="standard", **LIMITS)
    assert untimed(json.loads(gomokud("review", "--json", *flags).stdout)) == untimed(served)
    table = gomokud("review", *flags, text=True).stdout
    assert "  12  white  g5 " in table
    assert "   5  . . . . . .(O). . . . . . . .\n" in table


def test_the_command_names_what_is_wrong(tmp_path):
    for done, words in (
        (gomokud("review", tmp_path / "none", text=True), "No such file"),
        (gomokud("review", input="h8 h8", text=True), "Move 2"),
        (gomokud("review", "--nodse", 5, input="h8", text=True), '"nodes"'),
    ):
        assert (done.returncode, done.stdout) == (1, "")
        assert words in done.stderr


@pytest.mark.parametrize(
    "moves",
    [
        "g13i12k11j12j15k14h11i11i10h10g9i14l14j9l11i13i15h12g12g11",
        "e1d3d6f6h5g4g6f7f5e5g9g7d4h7e7f8g8e9",
    ],
)
def test_a_move_in_a_proven_loss_never_revives_the_game(server, moves):
    judged = server.ask("review", moves=moves, from_ply=9, **LIMITS)["moves"]
    after_a_win = [
        move for before, move in itertools.pairwise(judged[8:]) if (before["mate"] or 0) < 0
    ]
    assert after_a_win
    assert all((move["mate"] or 0) > 0 for move in after_a_win)


WEAK_GAME = "h8i9j8i8i7a1j6g9k5l4j7j9h7k7g7f7i5i6h6g5h5h4h9"


def test_each_loss_is_the_fall_in_the_graph(server):
    reply = server.ask("review", moves=WEAK_GAME, from_ply=3, to_ply=20, **LIMITS)
    rates = [reply["start_black_win_rate"], *(move["black_win_rate"] for move in reply["moves"])]
    for move, (before, after) in zip(reply["moves"], itertools.pairwise(rates), strict=True):
        fall = before - after if move["player"] == "black" else after - before
        assert move["loss"] == pytest.approx(fall, abs=2e-4)
    assert judgements(reply)[20:] == ["unjudged"] * 3
    assert "missed_win" in judgements(reply)  # so some of the graph was searched twice


def test_the_summary_gives_accuracies_and_where_the_game_turned(server):
    reply = server.ask("review", moves="b7 c8 b8 c9 b9 a1 b10 b11 b6", **LIMITS)
    weights = [
        move["cost"] / min(max(1 - move["black_chances"] + move["cost"] - 0.1, 0.06), 0.25)
        for move in reply["moves"][3:6:2]
    ]
    accuracy = 100 * 0.5 ** (sum(weights) / 2 / 0.35)
    assert reply["summary"]["white"]["accuracy"] == pytest.approx(accuracy, abs=0.6)
    assert reply["summary"]["turning_ply"] == 6
    even = server.ask("review", moves="h8", **LIMITS)["summary"]
    assert (even["turning_ply"], even["white"]["accuracy"]) == (None, 100)


def test_puzzles_say_whether_the_win_was_played_and_is_unique(server):
    def puzzles(moves):
        reply = server.ask("review", moves=moves, from_ply=7, **LIMITS)
        return [(p["ply"], p["mate"], p["played"], p["unique"]) for p in reply["puzzles"]]

    assert puzzles("b7 h9 b8 i9 b9 j9 o1") == [(7, 3, False, False)]
    assert puzzles("b2 h9 b3 i9 b4 j9 b5") == [(7, 3, True, True)]


def test_a_time_cap_that_cuts_a_review_short_is_reported():
    with Service("--max-search-ms", 2) as service:
        warnings = service.ask("review", moves="h8i9j8", nodes=10**7)["warnings"]
        assert any("time cap" in warning for warning in warnings)


def test_to_ply_may_not_come_before_from_ply(server):
    response = server.post("/v1/review", {"moves": GAME, "from_ply": 5, "to_ply": 4})
    assert (response.status, response.json["field"]) == (422, "/to_ply")
