"""A quota of processor time bounds work that has already begun."""

import contextlib
import json
import time

import pytest
from service import OPERATOR_LINE, Service, finish, untimed, wait_for

QUOTA_MS = 200
CALM = {"moves": "f7g9e11g6", "grids": False}
GAME = {"moves": "h8i9j8g8i7h7j6k5j7j9"}
# Few moves are judged, since the check of a move's blame can be a long search.
SHORT_SEARCHES = {"moves": CALM["moves"] + " pass" * 900, "nodes": 5000, "to_ply": 1}
ENDLESS = {
    "review": ("review", {**GAME, "nodes": 5000000}, 1),
    "review of short searches": ("review", SHORT_SEARCHES, 1),
    "solve": ("solve", {"moves": CALM["moves"], "mode": "any", "time_ms": 60000}, 1),
    "move": ("move", {**CALM, "time_ms": 60000}, 1),
    "threads": ("move", {**CALM, "time_ms": 60000, "threads": 2}, 1),
    "many moves": ("move", {**CALM, "time_ms": 60000}, 8),
    "batch line": ("batch", {**CALM, "nodes": 1000000000}, 1),
}


@contextlib.contextmanager
def metered(folder, quota_ms=QUOTA_MS):
    def set_quota(limit):
        line = "" if limit is None else f"meter t-meter cpu_ms_per_minute={limit}\n"
        (folder / "tokens").write_text(OPERATOR_LINE + line)

    def change_quota(limit):
        set_quota(limit)
        service.reload()

    set_quota(quota_ms)
    with Service("--workers", 2, "--token-file", folder / "tokens") as service:
        yield service, service.caller(token="t-meter"), change_quota


def used_ms(service):
    return 1000 * service.metric('client_cpu_seconds_total{client="meter"}')


def wait_for_a_pause(service, quota_ms=QUOTA_MS):
    """Fails as soon as the client has had much more than its quota."""
    started = time.monotonic()

    def is_paused():
        now = service.metrics()
        used = 1000 * now['client_cpu_seconds_total{client="meter"}']
        refilled = quota_ms * (time.monotonic() - started) / 60
        assert used < 1.5 * quota_ms + refilled + 300
        return used > quota_ms and now["searches"] and not now["busy_workers"]

    wait_for(is_paused)


@pytest.mark.parametrize(("operation", "body", "count"), ENDLESS.values(), ids=ENDLESS)
def test_long_work_waits_without_a_worker_and_ends_when_its_client_leaves(
    operation, body, count, tmp_path
):
    with metered(tmp_path) as (service, client, _):
        held = [client.begin("POST", f"/v1/{operation}", body) for _ in range(count)]
        wait_for_a_pause(service)
        for connection in held:
            connection.close()
        wait_for(lambda: not service.searching(), seconds=20)


def test_a_move_answers_by_its_deadline_with_what_its_threads_were_allowed(tmp_path):
    with metered(tmp_path, 100) as (service, client, _):
        reply = client.move(**CALM, time_ms=2000, threads=2)
        assert reply["move"] and reply["search"]["stopped_by"] == "time"
        assert used_ms(service) < 500 and reply["search"]["cpu_ms"] < 500


@pytest.mark.parametrize(
    ("operation", "body"),
    [("review", {**GAME, "nodes": 5000}), ("batch", {**CALM, "nodes": 100000})],
)
def test_paused_work_goes_on_to_the_same_answer(operation, body, tmp_path):
    with metered(tmp_path, 10) as (service, client, change_quota):
        paused = client.begin("POST", f"/v1/{operation}", body)
        wait_for_a_pause(service, 10)
        change_quota(1000000)
        assert untimed(finish(paused).json) == untimed(client.ask(operation, **body))


def test_a_review_waits_between_its_searches_so_that_none_runs_out_of_time(tmp_path):
    with metered(tmp_path, 1000) as (service, client, _):
        with contextlib.closing(client.begin("POST", "/v1/review", SHORT_SEARCHES)):
            wait_for_a_pause(service, 1000)
            # Only a search that has begun may draw on the overdraft, which is 500 ms.
            assert used_ms(service) < 1500


@pytest.mark.parametrize("kind", ["review", "review of short searches", "move", "batch line"])
@pytest.mark.parametrize("ending", ["unauthorized", "stopping"])
def test_paused_work_is_answered_when_its_name_goes_or_the_server_stops(kind, ending, tmp_path):
    operation, body, _ = ENDLESS[kind]
    with metered(tmp_path) as (service, client, change_quota):
        paused = client.begin("POST", f"/v1/{operation}", body)
        wait_for_a_pause(service)
        if ending == "stopping":
            service.process.terminate()
        else:
            change_quota(None)
        reply = json.loads(finish(paused).body)
        if (kind, ending) == ("move", "stopping"):
            assert reply["search"]["stopped_by"] == "cancelled"
        else:
            assert reply.get("error", reply)["code"] == ending
