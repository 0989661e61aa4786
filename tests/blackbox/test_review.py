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
    assert judgements(reply)[6] == "already_lost"
    assert (reply["moves"][7]["mate"], reply["moves"][9]["black_win_rate"]) == (-2, 0)
    assert sum(reply["summary"]["white"].values()) == 5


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
    judged = server.ask("review", moves=moves, from_ply=9)["moves"]
    after_a_win = [
        move for before, move in itertools.pairwise(judged[8:]) if (before["mate"] or 0) < 0
    ]
    assert after_a_win
    assert all((move["mate"] or 0) > 0 for move in after_a_win)
