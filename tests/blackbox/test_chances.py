"""A person's chances, and the judgements and openings of a review that follow them."""

import itertools

import pytest
from service import Service
from test_collections import rows_of
from test_convert import SGF, game_of
from test_review import LIMITS, WEAK_GAME, judgements

BLAME = {"mistake", "blunder", "missed_win"}
QUIET = "h8 i9 j10 g7 j8 i8 i7 h6".split()


def test_a_short_win_is_nearly_certain_and_a_long_one_an_advantage(server):
    games = ["h8a1i8a15j8o1k8o15", "h8a1i8a15j8o1", "h8a1i8a15j9o1j10o15", "h8a1i8a15", "", "h8"]
    replies = [server.move(moves=moves, nodes=100000, multipv=3) for moves in games]
    chances = [reply["chances"] for reply in replies]
    assert chances == sorted(set(chances), reverse=True)
    assert (replies[2]["mate"], chances[2] > 0.9) == (5, True)
    assert (replies[3]["win_rate"], 0.75 < chances[3] < 0.9) == (1, True)
    for reply in replies:
        lines = [line["chances"] for line in reply["lines"]]
        assert lines == sorted(lines, reverse=True)
        assert lines[0] == reply["chances"]


def test_a_finished_game_is_certain_and_fs05_has_no_chances(server):
    assert server.move(moves="h8a1i8a15j8o1k8o15l8", nodes=1)["chances"] == 0
    assert server.move(moves="h8", engine="fs05")["chances"] is None


def test_the_replies_beside_the_first_stone_are_above_the_corners(server):
    grid = server.move(moves="h8", move_grid=True, nodes=100000)["move_grid"]["chances"]
    beside = [grid[y][x] for y in (6, 7, 8) for x in (6, 7, 8) if (x, y) != (7, 7)]
    assert grid[7][7] is None
    assert min(beside) > 0.05 + max(grid[y][x] for y in (0, 14) for x in (0, 14))


def test_each_cost_is_the_fall_in_the_graph_of_chances(server):
    reply = server.ask("review", moves=WEAK_GAME, **LIMITS)
    graph = [reply["start_black_chances"], *(move["black_chances"] for move in reply["moves"])]
    for move, (before, after) in zip(reply["moves"], itertools.pairwise(graph), strict=True):
        fall = before - after if move["player"] == "black" else after - before
        assert move["cost"] == pytest.approx(max(fall, 0), abs=2e-4)
    for ply in (reply["summary"]["decisive_ply"], reply["summary"]["turning_ply"]):
        assert reply["moves"][ply - 1]["player"] == "white"


def test_a_slower_win_is_not_blamed(server):
    last = server.ask("review", moves="h8a1i8a15j8o1h9", **LIMITS)["moves"][-1]
    assert (last["best_mate"], last["mate"] < -2, last["cost"] > 0) == (3, True, True)
    assert last["judgement"] not in BLAME


def test_the_loser_is_decisive_even_if_lost_from_the_start(server):
    reply = server.ask("review", record="(;AB[hh][ih][jh]PL[B];B[kh];W[aa];B[lh])", **LIMITS)
    assert (reply["summary"]["decisive_ply"], reply["summary"]["turning_ply"]) == (2, None)


def sgf_of(root, first=0):
    points = (f"{name[0]}{chr(112 - int(name[1:]))}" for name in QUIET[first:])
    return f"(;{root}{''.join(f';{side}[{p}]' for side, p in zip('BW' * 4, points, strict=False))})"


@pytest.mark.parametrize(
    ("request_", "count"),
    [
        ({"moves": QUIET}, 3),
        ({"moves": QUIET, "rule": "renju"}, 5),
        ({"moves": QUIET, "rule": "renju", "protocol": "none"}, 0),
        ({"moves": QUIET, "protocol": "Swap2"}, 5),
        ({"moves": QUIET, "protocol": "swap", "rule": "renju"}, 3),
        ({"moves": QUIET, "protocol": "swap2", "from_ply": 2}, 1),
        ({"record": sgf_of("RU[Soosyrv-8]"), "rule": "standard"}, 5),
        ({"record": sgf_of("RU[Standard, swap 2]")}, 5),
        ({"record": sgf_of("RU[Renju (professional)]")}, 5),
        ({"record": sgf_of("RU[Swap2]"), "protocol": "pro"}, 3),
        ({"record": sgf_of("AB[hh]AW[ig]", first=2)}, 1),
        (
            {
                "record": '<database><rule id="4" name="Gomoku - Swap2" category="2"/>'
                f'<game rule="4"><move>{" ".join(QUIET)}</move></game></database>'
            },
            5,
        ),
    ],
)
def test_the_opening_is_not_judged(server, request_, count):
    found = judgements(server.ask("review", **request_, nodes=100))
    assert found[:count] == ["opening"] * count
    assert "opening" not in found[count:]


def test_a_batch_takes_the_protocol_as_a_default(server):
    path = "/v1/batch?op=review&format=moves&nodes=100&protocol="
    assert b'"judgement":"opening"' not in server.post(path + "none", b"h8i9").body
    assert b'"judgement":"best"' in server.post(path + "none", b"h8i9").body
    assert server.post(path + "nine", b"h8i9").status == 422
    assert server.post("/v1/opening", {"protocol": "none"}).status == 422


def test_a_blame_that_could_not_be_checked_keeps_its_name():
    with Service("--max-review-nodes", 3000) as service:
        reply = service.ask("review", moves="h8i9g9i7j10i8a1")
    unchecked = [move["judgement"] for move in reply["moves"] if not move["checked"]]
    assert unchecked
    assert set(unchecked) <= BLAME
    assert f"{len(unchecked)} move(s)" in " ".join(reply["warnings"])


def test_csv_and_sgf_teach_what_json_does(server):
    request = {"moves": "h8i9g9i7j10i8a1", **LIMITS}
    moves = server.ask("review", request)["moves"]
    rows = rows_of(server.post("/v1/review", request, {"Accept": "text/csv"}).body)
    for move, row in zip(moves, rows, strict=True):
        reason = move["reason"] or {"kind": "", "text": ""}
        assert (row["reason"], row["reason_text"]) == (reason["kind"], reason["text"])
        assert row["refutation"].split() == [point["name"] for point in move["refutation"]]
        assert float(row["cost"]) == move["cost"]
        assert float(row["black_chances"]) == move["black_chances"]
    sgf = server.post("/v1/review", request, {"Accept": SGF}).body
    nodes = game_of(server, sgf)["nodes"]
    assert moves[-1]["reason"]["text"] in nodes[7]["comment"]
    assert all(node.get("parent") != 7 for node in nodes)
    line = ["a1", *(point["name"] for point in moves[-1]["refutation"])]
    assert " ".join(line) in " ".join(node.get("move", "") for node in nodes[8:])
