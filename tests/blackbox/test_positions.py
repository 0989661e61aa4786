"""ply, then, position_key, status_reason, and answers that turn with the board."""

import re

import pytest
from service import untimed

GAME = "h8i9j8i8i7g9j6k5j7j9h9"
SIZE = 15


def turned_xy(x, y, turn):
    x, y = (SIZE - 1 - x if turn & 1 else x), (SIZE - 1 - y if turn & 2 else y)
    return (y, x) if turn & 4 else (x, y)


def turned_moves(moves, turn):
    points = [(ord(x) - ord("a"), SIZE - int(row)) for x, row in re.findall(r"(\D)(\d+)", moves)]
    return [dict(zip("xy", turned_xy(*point, turn), strict=True)) for point in points]


def turned_reply(value, turn):
    if isinstance(value, list):
        return [turned_reply(item, turn) for item in value]
    if not isinstance(value, dict):
        return value
    if "x" in value:
        return turned_xy(value["x"], value["y"], turn)
    upright = ("fs05", "text", "board")
    copy = {key: turned_reply(item, turn) for key, item in value.items() if key not in upright}
    copy |= {
        key: set(copy[key]) for key in ("defences", "undecided", "winning_line") if key in copy
    }
    if "move_grid" in value:
        rows = enumerate(value["move_grid"]["win_rate"])
        copy["move_grid"] = {
            turned_xy(x, y, turn): rate for y, row in rows for x, rate in enumerate(row)
        }
    return copy


@pytest.mark.parametrize(
    ("operation", "options"),
    [
        ("move", {"multipv": 3, "grids": False}),
        ("move", {"level": 4, "seed": 5, "grids": False}),
        ("move", {"move_grid": True, "variety": 0.2, "seed": 1, "grids": False}),
        ("solve", {"mode": "any", "ply": 8, "then": [], "all": True, "tree": True}),
        ("review", {}),
    ],
)
def test_a_repeatable_answer_turns_with_the_board(server, operation, options):
    def ask(turn):
        return untimed(server.ask(operation, moves=turned_moves(GAME, turn), nodes=6000, **options))

    upright = ask(0)
    for turn in range(1, 8):
        assert turned_reply(ask(turn), 0) == turned_reply(upright, turn)


def key(server, **request):
    return server.move(**request, engine="fs05", grids=False)["position_key"]


def test_the_key_tells_positions_apart_and_never_changes(server):
    assert key(server, moves="h8i9j8") == "15:freestyle:white:h10h8:g9"
    assert key(server, moves="j8i9h8") == key(server, moves="h8g7f8") == key(server, moves="h8i9j8")
    others = [{"rule": "renju"}, {"size": 16}, {"then": "pass"}, {"then": "a1"}, {}]
    assert len({key(server, moves="h8i9j8", **other) for other in others}) == len(others)


def test_ply_and_then_pick_the_position(server):
    wanted = key(server, moves="h8i9j8a1")
    assert key(server, moves=GAME, ply=3, then="a1") == wanted
    assert (
        key(server, record="(;GM[4]SZ[15];B[hh];W[ig];B[hh])", ply=2, then=["j8", "a1"]) == wanted
    )
    board = [".....", ".....", "..X..", ".....", "....."]
    assert key(server, board=board, to_play="white", then="a1") == key(server, moves="c3a1", size=5)


@pytest.mark.parametrize(
    ("request_", "field", "words"),
    [
        ({"moves": "h8i9", "ply": 3}, "/ply", "only 2 moves"),
        ({"board": ["....."] * 5, "ply": 0}, "/ply", "a board has none"),
        ({"moves": "h8i9", "then": "j8i9"}, "/then", "(i9) is on an occupied point"),
        ({"moves": "h8", "then": 7}, "/then", '"then" must be'),
    ],
)
def test_a_bad_ply_or_then_is_named(server, request_, field, words):
    problem = server.post("/v1/move", request_).json
    assert problem["field"] == field
    assert words in problem["detail"]


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"moves": "h8"}, None),
        ({"moves": "h8a1i8a3j8a5k8a7l8"}, "five"),
        ({"moves": "e8a1f8a3g8a5i8a7j8a9h8", "rule": "renju"}, "overline"),
        ({"moves": "e8a1f8a3g8a5h9a7h10a9h11a11h8", "rule": "renju"}, "double_four"),
        ({"board": ["XXOOX", "OOXXO", "XXOOX", "OOXXO", "XXOOX"]}, "full_board"),
        (
            {
                "board": ["XXX.XX", "XXOXOO", "OOXXOX", "OOXOOX", "XOXXXX", "OXOXXO"],
                "rule": "renju",
                "to_play": "black",
            },
            "no_legal_move",
        ),
    ],
)
def test_a_finished_game_says_why(server, position, reason):
    assert server.move(**position, nodes=1, grids=False)["status_reason"] == reason
