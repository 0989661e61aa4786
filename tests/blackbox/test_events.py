import json

import pytest
from service import Service, untimed, validate, wait_for

EVENTS = {"Accept": "text/event-stream"}
ENDLESS = {"moves": "f7g9e11g6", "time_ms": 60000, "grids": False}


def events_of(body):
    blocks = [block.split("\n") for block in body.decode().split("\n\n") if block[:1] not in ":"]
    return [
        (name.removeprefix("event: "), json.loads(data.removeprefix("data: ")))
        for name, data in blocks
    ]


@pytest.mark.parametrize("operation", ["move", "solve", "review"])
def test_progress_then_the_same_result(server, operation):
    request = {"moves": "h8i9j8i8", "nodes": 5000}
    reply = server.post(f"/v1/{operation}", request, EVENTS)
    *progress, (last, result) = events_of(reply.body)
    assert (last, untimed(result)) == ("result", untimed(server.ask(operation, **request)))
    assert {name for name, _ in progress} == {"progress"}
    for _, event in progress:
        validate(event, f"{operation.title()}Progress")
    assert reply.headers["X-Accel-Buffering"] == "no"
    assert "no-cache" in reply.headers["Cache-Control"]


def test_a_request_with_no_search_gives_only_its_result(server):
    assert [
        name for name, _ in events_of(server.post("/v1/move", {"engine": "fs05"}, EVENTS).body)
    ] == ["result"]


def test_a_bad_request_is_refused_before_the_stream(server):
    assert server.post("/v1/move", {"size": 1}, EVENTS).status == 422


def test_a_quiet_stream_has_heartbeats_and_a_stopped_review_ends_in_an_error():
    with Service() as service:
        request = {"moves": "f7g9e11g6", "time_ms": 60000}
        response = service.begin("POST", "/v1/review", request, EVENTS).getresponse()
        assert response.readline().startswith(b":")
        service.process.terminate()
        ((name, problem),) = events_of(response.read()[1:])
        assert (name, problem["status"]) == ("error", 503)


@pytest.mark.parametrize(("path", "headers"), [("move", {}), ("move", EVENTS), ("batch", {})])
def test_a_client_that_leaves_frees_its_slot(path, headers):
    with Service("--workers", 1, "--max-searches", 1) as service:

        def status():
            return service.post("/v1/move", {"nodes": 1, "grids": False}).status

        connection = service.begin("POST", f"/v1/{path}", ENDLESS, headers)
        wait_for(service.searching)
        assert status() == 503
        connection.close()
        wait_for(lambda: status() == 200, seconds=20)
