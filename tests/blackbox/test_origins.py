"""Which pages may call the server. tests/browser/origins.test.js tries real ones."""

import pytest
from service import OPENAPI, Service, finish

SEARCH = {"moves": "f7g9e11g6", "nodes": 100, "grids": False}
FOREIGN = {"Origin": "https://foreign.example"}
REBOUND = {"Host": "rebound.example:8080", "Origin": "http://rebound.example:8080"}


def test_a_foreign_page_is_refused_on_every_route_and_nothing_is_searched():
    with Service() as service:
        routes = [(method, path) for path, item in OPENAPI["paths"].items() for method in item]
        for method, path in [*routes, ("options", "/v1/move"), ("get", "/app.js"), ("get", "/no")]:
            body = {"moves": "f7g9e11g6", "nodes": 100} if method == "post" else None
            reply = service.send(method.upper(), path, body, FOREIGN)
            assert reply.status == 403, path
            assert reply.json["code"] == "forbidden_origin"
            assert "https://foreign.example" in reply.json["detail"]
            assert "--cors-origin" in reply.json["detail"]
            assert "Access-Control-Allow-Origin" not in reply.headers
        assert "\ngomokud_nodes_total 0\n" in service.get("/metrics").body.decode()


def test_the_refusal_does_not_wait_for_the_body(server):
    connection = server.begin("POST", "/v1/batch", None, {**FOREIGN, "Content-Length": "1000"})
    assert finish(connection).status == 403


@pytest.mark.parametrize(
    ("origin", "host"),
    [
        ("http://localhost:5173", "gomoku.example"),
        ("http://192.168.1.5:9000", "192.168.1.5:9000"),
        ("http://[fd00::5]:9000", "[fd00::5]:9000"),
        ("http://[fd00::5]", "[fd00::5]:80"),
        ("http://box:9000", "BOX:9000"),
        ("http://go.localhost", "go.localhost"),
        ("http://box.local", "box.local:80"),
        ("http://host.docker.internal:1", "host.docker.internal:1"),
        ("http://box.home.arpa", "box.home.arpa"),
        ("https://gomoku.example", "gomoku.example"),
        ("https://gomoku.example", "gomoku.example:443"),
        ("https://gomoku.example:8443", "gomoku.example:8443"),
    ],
)
def test_loopback_pages_and_the_servers_own_may_call(server, origin, host):
    reply = server.post("/v1/move", SEARCH, {"Origin": origin, "Host": host})
    assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (200, origin)


@pytest.mark.parametrize(
    ("origin", "host"),
    [
        ("null", "localhost"),
        ("null", "null"),
        ("", "localhost"),
        ("http://", ""),
        ("ftp://box", "box"),
        ("http://localhost:80@foreign.example", "localhost"),
        ("http://192.168.1.6:9000", "192.168.1.5:9000"),
        ("http://192.168.1.5:9001", "192.168.1.5:9000"),
        ("http://other.local", "box.local"),
        ("https://gomoku.example", "gomoku.example:80"),
        ("https://gomoku.example", "gomoku.example.org"),
        *(
            (f"http://{name}", name)
            for name in (
                "rebound.example:8080",
                "rebound.test",
                "rebound.example.",
                "127.0.0.1.rebound.example",
                "localhost.rebound.example",
                "box.local.rebound.example",
                "rebound.notlocal",
            )
        ),
    ],
)
def test_other_pages_may_not(server, origin, host):
    assert server.post("/v1/move", SEARCH, {"Origin": origin, "Host": host}).status == 403


def test_a_request_from_no_page_may_use_any_name(server):
    assert server.post("/v1/move", SEARCH, {"Host": "gomoku.example"}).status == 200


def test_headers_that_a_rebound_page_can_set_change_nothing(server):
    forged = {
        "X-Forwarded-Host": "localhost",
        "X-Forwarded-Proto": "https",
        "Forwarded": "host=localhost;proto=https",
        "Authorization": "Bearer guess",
    }
    assert server.post("/v1/move", SEARCH, {**REBOUND, **forged}).status == 403


@pytest.mark.parametrize(
    ("origin", "site", "status"),
    [
        ("https://gomoku.example", "same-origin", 200),
        ("https://gomoku.example", "same-site", 403),
        ("https://gomoku.example", "cross-site", 403),
        ("http://gomoku.example", "same-origin", 403),
    ],
)
def test_a_tls_proxy_may_rewrite_the_host(server, origin, site, status):
    headers = {"Origin": origin, "Sec-Fetch-Site": site}
    assert server.post("/v1/move", SEARCH, headers).status == status


def test_with_a_token_any_name_is_the_servers_own():
    token = {"Authorization": "Bearer s3cret"}
    with Service(env={"GOMOKUD_TOKEN": "s3cret"}) as service:
        assert service.get("/app.js", REBOUND).status == 200
        assert service.post("/v1/move", SEARCH, REBOUND).status == 401
        assert service.post("/v1/move", SEARCH, {**REBOUND, **token}).status == 200
        assert service.post("/v1/move", SEARCH, {**FOREIGN, **token}).status == 403


@pytest.mark.parametrize(("listed", "foreign_status"), [(REBOUND["Origin"], 403), ("*", 200)])
def test_a_listed_origin_may_call(listed, foreign_status):
    with Service("--cors-origin", listed) as service:
        assert service.post("/v1/move", SEARCH, REBOUND).status == 200
        assert service.post("/v1/move", SEARCH, FOREIGN).status == foreign_status
