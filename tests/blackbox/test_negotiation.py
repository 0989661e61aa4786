"""Accept and its kin, as RFC 9110 reads them."""

import http.client

import pytest
from service import check_against_openapi, finish

JSON, LINES, EVENTS = "application/json", "application/x-ndjson", "text/event-stream"
CSV, SGF, REFUSED = "text/csv", "application/x-go-sgf", "application/problem+json"
SVG = "image/svg+xml"


def post(server, path, name, *lines):
    headers = http.client.HTTPMessage()
    for line in lines:
        headers[name] = line
    return finish(server.begin("POST", path, {"moves": "h8", "nodes": 1}, headers))


def form_of(server, path, accept):
    """Each line of `accept` is sent as a header line of its own."""
    reply = post(server, path, "Accept", *accept.splitlines())
    check_against_openapi("POST", path, reply)
    assert reply.status in (200, 406)
    return reply.headers.get_content_type()


@pytest.mark.parametrize(
    ("accept", "of_moves", "of_reviews"),
    [
        ("", LINES, LINES),
        ("*/*", LINES, LINES),
        (JSON, LINES, LINES),
        (LINES, LINES, LINES),
        ("text/plain", LINES, LINES),
        (CSV, REFUSED, CSV),
        (SGF, REFUSED, SGF),
        (SVG, REFUSED, REFUSED),
        ("TEXT/CSV; charset=utf-8", REFUSED, CSV),
        ("text/*", REFUSED, CSV),
        (f"{CSV}, {JSON};q=0.1", LINES, CSV),
        (f"*/*, {CSV}", LINES, CSV),
        (f"{CSV};q=0.5, */*", LINES, LINES),
        (f"{CSV};q=0, text/*", LINES, LINES),
        (f"{CSV};q=0.5, {SGF};q=0.6", REFUSED, SGF),
        (f"{JSON};q=0.5\n{CSV}", LINES, CSV),
        (f"{CSV}\n{LINES}", LINES, CSV),
        (f"{LINES};q=0", REFUSED, REFUSED),
        (f"{JSON};q=0, */*", LINES, LINES),
        (f'text/plain;note="a\\",{CSV},b"', LINES, LINES),
    ],
)
def test_the_form_of_a_batch(server, accept, of_moves, of_reviews):
    assert form_of(server, "/v1/batch", accept) == of_moves
    assert form_of(server, "/v1/batch?op=review", accept) == of_reviews


@pytest.mark.parametrize(
    ("accept", "of_a_move", "of_a_review"),
    [
        ("*/*", JSON, JSON),
        ("text/html", JSON, JSON),
        (LINES, JSON, JSON),
        (EVENTS, EVENTS, EVENTS),
        (f"{EVENTS};q=0", JSON, JSON),
        (f"{EVENTS}; Q=0.0, */*", JSON, JSON),
        (f"{EVENTS};q=0.5, {JSON}", JSON, JSON),
        (f"{EVENTS};q=0.5, application/*", JSON, JSON),
        (f"{EVENTS}ing", JSON, JSON),
        (f"{JSON}, {EVENTS}", EVENTS, EVENTS),
        (f"text/html\n{EVENTS}", EVENTS, EVENTS),
        (f"{CSV}, {EVENTS};q=0.5", EVENTS, CSV),
        (CSV, REFUSED, CSV),
        (SVG, SVG, REFUSED),
        ("image/*", SVG, REFUSED),
        (f"{SVG}, */*", SVG, JSON),
        (f"{SVG}, {EVENTS}", SVG, EVENTS),
        (f"{SVG};q=0.5, {JSON}", JSON, JSON),
        (f"{SVG};q=0.5, {CSV}", SVG, CSV),
        (f"{SVG};q=0", JSON, JSON),
        (f"text/html,application/xml;q=0.9,image/png,{SVG},*/*;q=0.8", JSON, JSON),
        (f"{JSON};q=0", REFUSED, REFUSED),
    ],
)
def test_the_form_of_one_reply(server, accept, of_a_move, of_a_review):
    assert form_of(server, "/v1/move", accept) == of_a_move
    assert form_of(server, "/v1/review", accept) == of_a_review


def test_a_refusal_says_how_to_get_the_form(server):
    problem = post(server, "/v1/batch", "Accept", CSV).json
    assert (problem["code"], "op=review" in problem["detail"]) == ("not_acceptable", True)


@pytest.mark.parametrize(("lines", "coding"), [(["br", "gzip"], "gzip"), (["*", "gzip;q=0"], None)])
def test_every_line_of_accept_encoding_is_read(server, lines, coding):
    assert post(server, "/v1/move", "Accept-Encoding", *lines).headers["Content-Encoding"] == coding


def test_every_line_of_content_encoding_is_read(server):
    assert post(server, "/v1/move", "Content-Encoding", "identity", "gzip").status == 415


def test_a_preflight_allows_the_headers_that_it_asks_for(server):
    asked = "authorization,baggage,traceparent,tracestate,x-own"
    headers = {"Origin": "http://localhost:5173", "Access-Control-Request-Headers": asked}
    reply = server.send("OPTIONS", "/v1/move", None, headers)
    assert (reply.status, reply.headers["Access-Control-Allow-Headers"]) == (204, asked)
