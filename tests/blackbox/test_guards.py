import contextlib
import fcntl
import socket
import termios
import time

import pytest
from service import Service, finish, gomokud, wait_for

QUICK = {"engine": "fs05", "grids": False}
ENDLESS = {"moves": "f7g9e11g6", "time_ms": 60000, "grids": False}
ALLOW_ORIGIN = "Access-Control-Allow-Origin"


def connect(service):
    return socket.create_connection(("127.0.0.1", service.port), timeout=60)


def unsent(connection):
    """Lets the server catch up, and says whether bytes are still queued on our side."""
    time.sleep(0.2)
    return any(fcntl.ioctl(connection, termios.TIOCOUTQ, bytes(4)))


def test_it_listens_on_loopback_unless_told(server):
    assert "http://127.0.0.1:" in server.output()


def test_the_token_covers_the_api_and_is_never_logged(tmp_path):
    (tmp_path / "token").write_text("s3cret\r\n", "utf-8-sig")
    with Service("--token-file", tmp_path / "token", env={"GOMOKUD_TOKEN": "other"}) as service:
        for wrong in (
            "",
            "s3cret",
            "Bearer ",
            "Bearer s3cre",
            "Bearer s3crets3cret",
            "Bearer other",
        ):
            reply = service.post("/v1/move", QUICK, {"Authorization": wrong})
            assert (reply.status, reply.headers["WWW-Authenticate"]) == (401, "Bearer")
        assert service.get("/%761/info").status == 401
        assert service.post("/v1/move", QUICK, {"Authorization": "bearer s3cret"}).status == 200
        assert [service.get(path).status for path in ("/healthz", "/readyz", "/metrics")] == [
            200
        ] * 3
        assert service.send("OPTIONS", "/v1/move").status == 204
        wait_for(lambda: "OPTIONS" in service.output())
        assert "s3cre" not in service.output()


def test_an_empty_token_file_does_not_leave_the_server_open(tmp_path):
    (tmp_path / "token").write_text("\n")
    done = gomokud("--port", 0, "--token-file", tmp_path / "token", text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("http://localhost:5173", True),
        ("https://127.0.0.1", True),
        ("http://[::1]:3000", True),
        ("https://b.example", True),
        ("https://c.example", True),
        ("https://d.example", False),
        ("http://localhost.d.example", False),
        ("http://localhost:80@d.example", False),
        ("null", False),
    ],
)
def test_cors_on_preflights_replies_and_errors(origin, allowed):
    flags = (
        "--cors-origin",
        "https://a.example, https://b.example/",
        "--cors-origin",
        "https://c.example",
    )
    with Service(*flags) as service:
        headers = {"Origin": origin}
        preflight = service.send("OPTIONS", "/v1/move", None, headers)
        for reply in (
            preflight,
            service.post("/v1/move", QUICK, headers),
            service.get("/none", headers),
        ):
            assert (reply.headers[ALLOW_ORIGIN], reply.headers["Vary"]) == (
                origin if allowed else None,
                "Origin",
            )
        assert (
            "Authorization" in preflight.headers.get("Access-Control-Allow-Headers", "")
        ) == allowed


def test_a_full_queue_sheds_searches_but_not_cheap_requests():
    with Service("--workers", 1, "--max-searches", 2) as service:
        held = [service.begin("POST", "/v1/batch", ENDLESS)]
        wait_for(service.searching)
        assert service.post("/v1/review", {"moves": "h8"}).status == 503
        held.append(service.begin("POST", "/v1/move", ENDLESS))
        wait_for(lambda: service.metric("searches") == 2)
        reply = service.post("/v1/move", {"time_ms": 1})
        assert (reply.status, reply.headers["Retry-After"]) == (503, "1")
        assert service.post("/v1/move", QUICK).status == 200
        assert service.metric("shed_requests_total") == 2


def test_past_the_connection_limit_only_health_checks_pass():
    with Service("--max-connections", 3) as service:
        held = [connect(service) for _ in range(3)]
        wait_for(lambda: service.metric("connections") >= 4)
        assert service.post("/v1/move", QUICK).status == 503
        assert service.get("/healthz").status == 200
        for connection in held:
            connection.close()
        wait_for(lambda: service.post("/v1/move", QUICK).status == 200)


def test_uploads_share_one_budget():
    with Service("--max-upload-mb", 1) as service, connect(service) as slow:
        slow.sendall(
            b"POST /v1/batch HTTP/1.1\r\nHost: a\r\nContent-Length: 1000000\r\n\r\n" + b" " * 900000
        )
        wait_for(lambda: not unsent(slow))
        wait_for(lambda: service.post("/v1/batch", " " * 200000).status == 503)
        assert service.post("/v1/move", QUICK).status == 200
        slow.close()
        wait_for(lambda: service.post("/v1/batch", " " * 200000).status == 200)
        assert service.post("/v1/batch", " " * 2000000).status == 413


@pytest.mark.parametrize(
    "start",
    [
        b"GET /healthz HTTP/1.1\r\nX: ",
        b"POST /v1/move HTTP/1.1\r\nHost: a\r\nContent-Length: 99999\r\n\r\n",
    ],
)
def test_a_client_that_drips_is_cut_off(start):
    with Service("--client-timeout-ms", 300) as service, connect(service) as slow:
        slow.sendall(start)

        def is_cut():
            with contextlib.suppress(OSError):
                return slow.sendall(b"x") is not None
            return True

        assert wait_for(is_cut, seconds=20)


def test_a_client_that_stops_reading_is_cut_off_but_a_long_search_is_not():
    with Service("--client-timeout-ms", 300) as service:
        patient = service.begin("POST", "/v1/move", {**ENDLESS, "time_ms": 900})
        assert finish(patient).status == 200
        stalled = service.begin("POST", "/v1/batch?engine=fs05", "{}\n" * 100000)
        lines = stalled.getresponse()
        assert lines.status == 200
        cut = 'requests_total{route="/v1/batch",status="499"}'
        wait_for(lambda: cut in service.metrics(), seconds=20)
        # libmicrohttpd's own timeout, which only backs ours up, would close without a reset.
        with pytest.raises(ConnectionResetError):
            lines.read()
