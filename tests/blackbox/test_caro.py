"""The two caro rules differ only in what six in a row is worth."""

import pytest
from test_gomocup import START, stones, talk

SIX = "d8a1e8c1f8o1h8o3i8o15g8"
SHUT_SIX = "d8c8e8j8f8o1h8o3i8o15g8"
SHUT_FIVE = "d8c8e8i8f8a1g8o1h8"


@pytest.mark.parametrize(
    ("moves", "caro", "caro6"),
    [
        (SIX, "ongoing", "black_won"),
        (SHUT_SIX, "ongoing", "black_won"),
        (SHUT_FIVE, "ongoing", "ongoing"),
        ("d8c8e8a3f8a1g8o1h8", "black_won", "black_won"),
    ],
)
def test_what_wins(server, moves, caro, caro6):
    for rule, status in (("caro", caro), ("caro6", caro6)):
        assert server.move(moves=moves, rule=rule, engine="fs05")["status"] == status


@pytest.mark.parametrize(
    ("stated", "rule"), [("8", "caro6"), ("Caro6", "caro6"), ("9", "caro"), ("Caro", "caro")]
)
def test_files_name_either_rule(server, stated, rule):
    for record in (f"(;GM[4]SZ[15]RU[{stated}];B[hh])", f'[Rule "{stated}"]\nh8'):
        reply = server.move(record=record, engine="fs05")
        assert (reply["rule"], reply["warnings"]) == (rule, [])


def test_gomocup_rule_8_makes_six_and_rule_9_stops_the_open_four():
    own = stones(1, "3,7", "4,7", "5,7", "7,7", "8,7")
    enemy = stones(2, "2,7", "9,7", "4,2", "5,2", "6,2")
    moves = {
        rule: talk(*START, f"INFO rule {rule}", "BOARD", *own, *enemy, "DONE")[1] for rule in (8, 9)
    }
    assert moves[8] == "6,7"
    assert moves[9].endswith(",2")
