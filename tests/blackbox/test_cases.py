"""Positions with known answers, from tests/data."""

import pytest
from service import DATA, cases, names, public


@pytest.mark.parametrize("case", cases(DATA / "fs05.jsonl"))
def test_grids(server, case):
    reply, expect = server.move(**case["request"], engine="fs05"), case["expect"]
    assert reply["grids"] == expect["grids"]
    assert reply["fs05"]["baco"] == expect["baco"]
    assert (reply["fs05"]["defence"] or {}).get("name") == expect["defence"]


@pytest.mark.parametrize("case", cases(DATA / "clock.jsonl"))
def test_clock(server, case):
    time = server.move(**case["request"], nodes=1, grids=False)["time"]
    assert time["moves_played"] == case["expect"]["moves_played"]
    assert time["suggested_ms"] == pytest.approx(case["expect"]["suggested_ms"], abs=1)
    assert 0 <= time["budget_ms"] <= time["suggested_ms"]


@pytest.mark.parametrize("case", cases(DATA / "forbidden.jsonl"))
def test_forbidden(server, case):
    reply = server.move(**case["request"], nodes=300, grids=False)
    assert {p["name"]: p["kind"] for p in reply["forbidden"]} == case["expect"]["forbidden"]
    assert reply["move"]["name"] not in case["expect"]["forbidden"]


def test_forbidden_points_of_realcore(server):
    for case in cases(public("forbidden-realcore.jsonl")):
        reply = server.move(**case["request"], engine="fs05", grids=False)
        assert sorted(names(reply["forbidden"])) == sorted(case["expect"]["forbidden"])


@pytest.mark.parametrize("case", cases(DATA / "faults.jsonl"), ids=lambda case: case["about"])
def test_faults_reported_in_other_engines(server, case):
    expect = case["expect"]
    response = server.post("/v1/move", {**case["request"], "nodes": 50000, "grids": False})
    reply = response.json
    assert response.status == expect.get("http", 200)
    if "detail_has" in expect:
        assert expect["detail_has"] in reply["detail"]
    if "move_in" in expect:
        assert reply["move"]["name"] in expect["move_in"]
    if "move_not_in" in expect:
        assert reply["move"]["name"] not in expect["move_not_in"]
    if "forbidden" in expect:
        assert sorted(names(reply["forbidden"])) == sorted(expect["forbidden"])
    for key in {"status", "mate"} & set(expect):
        assert reply[key] == expect[key]


def expect_fields(reply, expect):
    for key, wanted in expect.items():
        if key == "mate_at_most":
            assert 0 < reply["mate"] <= wanted
        elif key == "win_rate_above":
            assert reply["win_rate"] > wanted
        elif key == "win_rate_below":
            assert reply["win_rate"] < wanted
        elif key == "lines_sorted":
            rates = [line["win_rate"] for line in reply["lines"]]
            assert rates == sorted(rates, reverse=True)
        elif key == "result_not":
            assert reply["result"] != wanted
        elif key == "last_judgement_not_in":
            assert reply["moves"][-1]["judgement"] not in wanted
        elif key == "no_judgement_in":
            assert not {move["judgement"] for move in reply["moves"]} & set(wanted)
        elif key == "last_reason":
            assert reply["moves"][-1]["reason"]["kind"] == wanted
        elif key == "white_accuracy_below":
            assert reply["summary"]["white"]["accuracy"] < wanted
        elif key == "summary_in":
            assert all(reply["summary"][name] in plies for name, plies in wanted.items())
        else:
            assert reply[key] == wanted


@pytest.mark.parametrize("case", cases(DATA / "analysis.jsonl"), ids=lambda case: case["about"])
def test_faults_reported_in_analysis(server, case):
    expect_fields(server.post(case["path"], case["request"]).json, case["expect"])


def test_puzzles_of_quintet_by_fours_and_threes(server):
    for case in cases(public("solve-quintet.jsonl")):
        if case["request"]["mode"] != "any":
            reply = server.post(case["path"], {**case["request"], "nodes": 50000}).json
            expect_fields(reply, case["expect"])
