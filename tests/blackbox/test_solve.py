import pytest
from service import DATA, cases, names

FOUR_THREE = "e8d8f8a15g8c15h6e15h7g15"
DOUBLE_THREE = "h8a1i8a15j9o1j10o15"


def test_a_win_comes_with_its_whole_line(server):
    reply = server.ask("solve", moves=FOUR_THREE)
    assert (reply["result"], reply["move"]["name"], reply["mate"]) == ("win", "h8", 5)
    assert server.move(moves=FOUR_THREE + "".join(names(reply["pv"])))["status"] == "black_won"


def test_threes_count_only_in_vct(server):
    assert server.ask("solve", moves=DOUBLE_THREE)["result"] == "none"
    assert server.ask("solve", moves=DOUBLE_THREE, mode="VCT")["result"] == "win"


def test_a_limit_gives_unknown_not_none(server):
    reply = server.ask("solve", moves=DOUBLE_THREE, mode="vct", nodes=1)
    assert (reply["result"], reply["search"]["stopped_by"]) == ("unknown", "nodes")
    assert server.ask("solve", moves=FOUR_THREE, depth=3)["result"] == "unknown"


def test_the_threat_and_its_defences(server):
    threat = server.ask("solve", moves="h8a1i8a15j8")["threat"]
    assert (threat["result"], threat["defences_complete"]) == ("win", True)
    assert names(threat["defences"]) == ["g8", "k8"]


def test_white_wins_through_a_forbidden_point(server):
    moves = "k2k3i7k4j7k5l8a15m9"
    assert server.ask("solve", moves=moves, rule="renju")["mate"] == 3
    assert server.ask("solve", moves=moves, rule="standard")["result"] == "none"


@pytest.mark.parametrize("case", cases(DATA / "long-vcf.jsonl"))
def test_composed_wins_of_thirty_fours(server, case):
    reply = server.ask("solve", **case["request"], nodes=200000)
    assert len(reply["pv"]) == reply["mate"] >= case["expect"]["least_plies"] >= 61


def test_move_options_are_refused(server):
    assert server.post("/v1/solve", {"level": 3}).status == 400
