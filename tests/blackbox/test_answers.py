"""Rates and proofs hold whatever else a request asks for."""

import pytest
from service import DATA, Service, cases, names

WINS = [case["request"] for case in cases(DATA / "wins.jsonl")]
WIN_IN_7 = "h8j6i9g7h9g9i10g6"


def ask(server, request, **options):
    return server.move(**request, **options, grids=False)


def assert_runs_to_the_five(server, request, line):
    end = ask(server, request, then=names(line["pv"]), engine="fs05")
    assert end["status"] == ("black_won" if line["black_win_rate"] else "white_won")
    assert len(line["pv"]) <= abs(line["mate"])


def test_a_proof_is_reported_whole_even_from_a_small_table():
    proven = 0
    with Service("--hash-mb", 1) as service:
        for request in WINS:
            reply = ask(service, request, nodes=30000)
            if reply["search"]["stopped_by"] == "proven":
                assert_runs_to_the_five(service, request, reply["lines"][0])
                proven += 1
    assert proven > len(WINS) / 2


@pytest.mark.parametrize("option", [{"variety": 0.3, "seed": 1}, {"move_grid": True}], ids=str)
def test_rating_other_moves_costs_no_proof(server, option):
    proofs = [(request, ask(server, request, nodes=3000)["mate"]) for request in WINS]
    assert sum(mate is not None for _, mate in proofs) > 20
    for request, mate in proofs:
        assert mate is None or 0 < ask(server, request, nodes=3000, **option)["mate"] <= mate


@pytest.mark.parametrize("nodes", [300, 1000, 3000])
def test_lines_are_in_order(server, nodes):
    for request in WINS[:50]:
        lines = ask(server, request, multipv=6, nodes=nodes)["lines"]
        rates = [line["win_rate"] for line in lines]
        assert rates == sorted(rates, reverse=True)


@pytest.mark.parametrize("level", [1, 3, 10])
def test_a_level_handicaps_the_move_but_not_the_rates(server, level):
    for seed in range(8):
        reply = server.move(moves=WIN_IN_7, level=level, seed=seed, multipv=3, grids=False)
        assert (reply["mate"], reply["win_rate"], reply["best"]["mate"]) == (7, 1, 7)
        assert_runs_to_the_five(server, {"moves": WIN_IN_7}, reply["best"])
        own, *others = reply["lines"]
        assert own["move"] == reply["move"] and len(others) == 2
        after = server.move(moves=WIN_IN_7, then=[own["move"]], nodes=20000, grids=False)
        assert own["win_rate"] == pytest.approx(1 - after["win_rate"], abs=0.25)


def test_a_levels_opening_turn_is_rated_at_full_strength(server):
    actions = [{"place": ["h8", "h9", "i9"]}, {"place": ["g10", "j10"]}]
    errors = []
    for seed in range(8):
        turn = server.ask("opening", protocol="swap2", actions=actions, level=1, seed=seed)
        placed = turn["action"].get("place", [])
        after = server.move(moves=turn["moves"] + placed, nodes=60000, grids=False)
        errors.append(abs(turn["win_rate"] - (1 - after["win_rate"])))
    assert max(errors) < 0.05
