"""What the service remembers between requests, and who may notice."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from service import DATA, OPENAPI, Service, cases, two_clients, untimed

CALM = {"moves": "f7g9e11g6", "grids": False}
RULES = OPENAPI["components"]["schemas"]["Rule"]["enum"]


@pytest.fixture(scope="module")
def alone():
    with Service("--workers", 2) as service:
        yield service


@pytest.mark.parametrize(
    ("path", "fields", "shared"),
    [
        ("move", {"time_ms": 200}, True),
        ("move", {"nodes": 3000, "clock": {"time_left_ms": 600000}}, True),
        ("move", {"nodes": 3000, "fresh": False}, True),
        ("move", {"time_ms": 50, "fresh": True}, False),
        ("move", {"nodes": 3000, "time_ms": 5000}, False),
        ("move", {"depth": 5}, False),
        ("move", {"time_ms": 200, "level": 7}, False),
        ("batch", {"time_ms": 50}, False),
        ("batch?fresh=false", {"nodes": 3000}, True),
        ("review", {"time_ms": 50}, False),
        ("review", {"nodes": 3000, "fresh": False}, True),
        ("solve", {"time_ms": 50, "fresh": False}, False),
    ],
)
def test_which_requests_use_it(alone, path, fields, shared):
    before = alone.metric("shared_table_lookups_total")
    reply = alone.post(f"/v1/{path}", {"moves": CALM["moves"], **fields})
    assert reply.status == 200 and b'"error"' not in reply.body
    assert (alone.metric("shared_table_lookups_total") > before) == shared


@pytest.mark.parametrize(
    ("flags", "mib"),
    [((), 64), (("--hash-mb", 4), 8), (("--hash-mb", 65536), 1024), (("--shared-hash-mb", 0), 0)],
)
def test_its_size_is_an_option_and_0_remembers_nothing(flags, mib):
    with Service(*flags) as service:
        first, second = (service.move(**CALM, depth=14, fresh=False)["search"] for _ in range(2))
        assert service.metric("shared_table_bytes") == mib << 20
        assert (second["nodes"] < first["nodes"]) == (mib > 0)
        for gauge in ("fill", "hit"):
            assert (0 < service.metric(f"shared_table_{gauge}_ratio") < 1) == (mib > 0)


def nodes_to_depth(client, operation="move"):
    return client.ask(operation, **CALM, depth=16, fresh=False)["search"]["nodes"]


@pytest.mark.parametrize("operation", ["move", "batch"])
@pytest.mark.parametrize("told_apart_by", ["name", "address"])
def test_a_client_finds_its_own_entries_and_nobody_elses(told_apart_by, operation, tmp_path):
    with two_clients(told_apart_by, tmp_path) as (_, one, other):
        cold = nodes_to_depth(one, operation)
        assert nodes_to_depth(other, operation) == pytest.approx(cold, rel=0.1)
        assert nodes_to_depth(one) < cold / 2


def test_entries_stay_with_their_name_when_the_token_file_changes(tmp_path):
    with two_clients("name", tmp_path) as (service, one, _):
        cold = nodes_to_depth(one)
        (tmp_path / "tokens").write_text("heir t-one\n")
        service.reload()
        assert nodes_to_depth(one) == pytest.approx(cold, rel=0.1)
        (tmp_path / "tokens").write_text("new t-new\none t-changed\n")
        service.reload()
        assert nodes_to_depth(service.caller(token="t-changed", address="127.0.0.2")) < cold / 2


def test_mixed_traffic_changes_no_repeatable_reply_and_proves_nothing_false():
    games = [
        case["request"]["moves"]
        for case in cases(DATA / "wins.jsonl")
        if case["request"].get("size", 15) == 15
    ][:4]
    repeatable = [
        {"moves": moves, **limit}
        for moves in games
        for limit in ({"nodes": 4000}, {"level": 6, "seed": 1})
    ]
    chance = random.Random(1)
    extras = [{}, {}, {"threads": 2}, {"level": 4}, {"allow": "a1 a2"}, {"multipv": 3}]
    traffic = [
        (
            {
                "moves": chance.choice(games),
                "rule": chance.choice(RULES),
                "size": chance.choice([15, 16]),
                "grids": False,
            },
            {"nodes": chance.choice([300, 8000]), "fresh": False, **chance.choice(extras)},
        )
        for _ in range(100)
    ]
    with Service("--workers", 2, "--shared-hash-mb", 1) as service, ThreadPoolExecutor(4) as pool:
        before = [untimed(service.move(**request)) for request in repeatable]
        replies = list(
            pool.map(lambda pair: service.post("/v1/move", pair[0] | pair[1]).json, traffic)
        )
        assert [untimed(service.move(**request)) for request in repeatable] == before
        claims = {
            (
                position["moves"] + reply.get("best", reply)["move"]["name"],
                position["rule"],
                position["size"],
                reply["mate"] > 0,
            )
            for (position, _), reply in zip(traffic, replies, strict=True)
            if reply.get("mate")
        }
        assert len(claims) > 10
        for moves, rule, size, wins in claims:
            after = service.move(moves=moves, rule=rule, size=size, nodes=2000000)
            assert after["win_rate"] == (not wins), (moves, rule, size)
