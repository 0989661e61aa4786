"""One client takes all that it can, and another is still served."""

import contextlib
import json

import pytest
from service import Service, finish, two_clients, wait_for

QUICK = {"moves": "h8", "nodes": 50}
ENDLESS = {"moves": "f7g9e11g6", "time_ms": 60000}
OPERATIONS = ("move", "solve", "review", "batch")

either_way = pytest.mark.parametrize("told_apart_by", ["name", "address"])


def hold(service, client, count, operation="move", request=ENDLESS):
    """Begins searches that last as long as their connections are kept."""
    wanted = service.metric("searches") + count
    held = [client.begin("POST", f"/v1/{operation}", request) for _ in range(count)]
    wait_for(lambda: service.metric("searches") == wanted, seconds=20)
    return held


def statuses(client, request=QUICK):
    return [client.post(f"/v1/{operation}", request).status for operation in OPERATIONS]


@either_way
def test_a_client_with_all_the_slots_shuts_nobody_out(told_apart_by, tmp_path):
    with two_clients(told_apart_by, tmp_path, "--workers", 1) as (service, hog, other):
        held = hold(service, hog, 64)
        assert statuses(hog) == [503] * 4
        assert statuses(other) == [200] * 4
        wait_for(lambda: service.metric("searches") == 64)
        service.process.terminate()
        assert all(finish(connection).json["move"] for connection in held)


@pytest.mark.parametrize("operation", ["review", "batch"])
def test_nor_does_one_with_all_the_slots_for_long_work(operation, tmp_path):
    with two_clients("name", tmp_path, "--workers", 1, "--max-searches", 4) as (
        service,
        hog,
        other,
    ):
        held = hold(service, hog, 2, operation)
        assert statuses(hog) == [200, 200, 503, 503]
        assert statuses(other) == [200] * 4
        wait_for(lambda: service.metric("searches") == 2)
        held += hold(service, other, 1, operation)
        assert statuses(other) == [200, 200, 503, 503]


def test_shares_shrink_as_clients_come_so_the_total_is_bounded():
    with Service("--workers", 1, "--max-searches", 4) as service:
        held = []
        for number, share in enumerate((4, 2, 1, 1, 0), start=1):
            client = service.caller(address=f"127.0.0.{number}")
            held += hold(service, client, share)
            assert client.post("/v1/move", QUICK).json["code"] == "busy"
        for connection in held:
            connection.close()
        wait_for(lambda: not service.searching())
        assert len(hold(service, client, 4)) == 4


@pytest.mark.parametrize(
    ("operation", "fields"),
    [
        ("move", {"move_grid": True}),
        ("move", {"nodes": 10**9}),
        ("review", {"nodes": 10**7}),
    ],
)
def test_a_client_that_fills_the_memory_shuts_nobody_out(operation, fields, tmp_path):
    flags = ("--workers", 2, "--memory-mb", 256, "--hash-mb", 8)
    with two_clients("address", tmp_path, *flags) as (service, hog, other):
        with contextlib.ExitStack() as held:
            for _ in range(64):
                connection = hog.begin("POST", f"/v1/{operation}", ENDLESS | fields)
                held.callback(connection.close)
            budget = service.metric("memory_budget_bytes")
            wait_for(lambda: service.metric("memory_used_bytes") > 0.75 * budget)
            assert statuses(other) == [200] * 4
            assert "error" not in other.ask("batch", **QUICK)


@either_way
def test_nor_does_one_that_holds_all_the_connections(told_apart_by, tmp_path):
    with two_clients(told_apart_by, tmp_path, "--max-connections", 4) as (service, hog, other):
        held = [hog.begin("GET", "/v1/info") for _ in range(4)]
        assert [connection.getresponse().status for connection in held] == [200] * 4
        assert hog.post("/v1/move", QUICK).status == 503
        assert other.post("/v1/move", QUICK).status == 200


def test_nor_does_one_that_holds_all_the_uploads(tmp_path):
    def padded(length):
        return json.dumps(QUICK).ljust(length)

    with two_clients("address", tmp_path, "--max-upload-mb", 2) as (service, hog, other):
        with contextlib.closing(hog.begin("POST", "/v1/batch", json.dumps(ENDLESS).ljust(2 << 20))):
            wait_for(service.searching)
            assert statuses(hog, padded(20000)) == [503] * 4
            assert statuses(other, padded(20000)) == [200] * 4
            assert other.post("/v1/batch", padded(100000)).status == 503
