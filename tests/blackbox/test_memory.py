"""When the memory budget is short, work waits, shrinks or is refused."""

import json
import resource
from pathlib import Path

import pytest
from service import BUILD, Service, finish, gomokud, untimed, wait_for

SMALL = ("--memory-mb", 64, "--shared-hash-mb", 0, "--hash-mb", 8)
ENDLESS = {"moves": "f7g9e11g6", "time_ms": 60000, "grids": False}
LONG_LINE = json.dumps({"engine": "fs05", "id": "x" * 250000}) + "\n"


def used_mib(service):
    return service.metric("memory_used_bytes") / 2**20


def test_options_that_do_not_fit_are_lowered_and_named():
    with Service("--memory-mb", 64, "--hash-mb", 4096, "--workers", 2) as service:
        assert service.ask("solve", moves="h8", mode="any", depth=1)["no_win_within"] == 1
        assert "to fit in 64 MiB, it runs with --shared-hash-mb 16 --hash-mb 6" in service.output()


def test_an_unread_batch_holds_little_besides_its_body():
    with Service("--workers", 8) as service:
        stalled = service.begin("POST", "/v1/batch", LONG_LINE * 64)
        lines = stalled.getresponse()
        wait_for(lambda: not service.searching())
        assert 15 < used_mib(service) < 28
        assert len(lines.readlines()) == 64
        wait_for(lambda: used_mib(service) < 1)


def test_uploads_are_refused_before_moves_are():
    with Service(*SMALL, "--max-upload-mb", 1000) as service:
        stalled = service.begin("POST", "/v1/batch", LONG_LINE * 64)
        lines = stalled.getresponse()
        assert service.post("/v1/batch", LONG_LINE * 64).status == 503
        assert service.move(moves="h8", time_ms=50)["move"]
        assert len(lines.readlines()) == 64


def test_timed_searches_shrink_and_repeatable_ones_wait():
    repeatable = {"moves": "f7g9e11g6", "depth": 7, "mode": "any", "nodes": 400000}
    with Service(*SMALL) as service:
        alone = untimed(service.ask("solve", **repeatable))
        held = [service.begin("POST", "/v1/move", ENDLESS) for _ in range(10)]
        wait_for(lambda: service.metric("searches") == 10 and used_mib(service) > 34)
        waiting = service.begin("POST", "/v1/solve", repeatable)
        wait_for(lambda: service.metric("searches") == 11)
        hurried = service.post("/v1/solve", {**repeatable, "time_ms": 20})
        assert (hurried.json["code"], hurried.headers["Retry-After"]) == ("out_of_memory", "1")
        assert service.metric("memory_used_bytes") <= service.metric("memory_budget_bytes")
        assert service.metric("searches") >= 11
        for connection in held:
            connection.close()
        assert untimed(finish(waiting).json) == alone


def begin_sixteen(service, fields):
    return [service.begin("POST", "/v1/move", {"moves": "f7g9e11g6", **fields}) for _ in range(16)]


def answered(service):
    return service.metric('request_duration_seconds_count{route="/v1/move"}')


def answers(connections):
    replies = [finish(connection) for connection in connections]
    assert [reply.status for reply in replies] == [200] * 16
    return [reply.json for reply in replies]


@pytest.mark.parametrize(
    ("fields", "all_fit"),
    [
        ({}, True),
        ({"time_ms": 700, "fresh": True}, True),
        ({"clock": {"time_left_ms": 20000}}, True),
        ({"level": 10}, False),
        ({"move_grid": True, "time_ms": 2000}, False),
    ],
)
def test_sixteen_timed_moves_are_answered_in_128_mib(fields, all_fit):
    with Service("--memory-mb", 128, "--workers", 2) as service:
        endings = {each["search"]["stopped_by"] for each in answers(begin_sixteen(service, fields))}
        assert not all_fit or "cancelled" not in endings


@pytest.mark.parametrize("limit", [{"nodes": 5000}, {"depth": 8}, {"depth": 3, "nodes": 10**8}])
def test_and_sixteen_repeatable_ones_get_the_answer_that_one_does(limit):
    with Service("--memory-mb", 128, "--workers", 2) as service:
        alone = untimed(service.move(moves="f7g9e11g6", **limit))
        # These take most of the memory, however quick the others are.
        held = [service.begin("POST", "/v1/move", ENDLESS) for _ in range(18)]
        wait_for(lambda: service.metric("searches") == 18, seconds=10)
        waiting = begin_sixteen(service, limit)
        wait_for(lambda: service.metric("searches") + answered(service) == 18 + 16 + 1, seconds=10)
        for connection in held:
            connection.close()
        assert [untimed(reply) for reply in answers(waiting)] == [alone] * 16


def test_a_request_that_is_too_costly_to_parse_is_not_called_malformed():
    with Service("--memory-mb", 64, "--workers", 32) as service:
        reply = service.post("/v1/move", '{"allow":[' + "{}," * 80000 + "{}]}")
        assert (reply.status, reply.json["code"]) == (503, "out_of_memory")


@pytest.mark.skipif(BUILD.name.endswith("san"), reason="a sanitizer ends the process instead")
def test_nor_is_it_when_the_system_refuses_the_memory():
    with Service(env={"MALLOC_ARENA_MAX": "1"}) as service:
        assert service.get("/healthz").status == 200
        pages = int(Path(f"/proc/{service.process.pid}/statm").read_text().split()[0])
        limit = pages * resource.getpagesize() + (3 << 20)
        resource.prlimit(service.process.pid, resource.RLIMIT_AS, (limit, limit))
        reply = service.post("/v1/move", '{"allow":[' + "{}," * 80000 + "{}]}")
        assert (reply.status, reply.json["code"]) == (503, "out_of_memory")


def test_a_file_that_can_never_fit_is_told_so():
    with Service("--memory-mb", 64) as service:
        reply = service.post("/v1/move", f"(;GM[4]SZ[15]C[{'x' * (7 << 20)}];B[hh])")
        assert "too large for this server's --memory-mb" in reply.json["detail"]


def test_a_batch_on_the_command_line_names_the_option_that_it_lacks():
    done = gomokud("batch", "--memory-mb", 64, input="{}", text=True)
    assert (done.returncode != 0, 'batch takes no "--memory-mb"' in done.stderr) == (True, True)
