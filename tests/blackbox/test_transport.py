"""Compression, and connections that are half closed."""

import gzip
import json
import socket
import zlib

import pytest
from service import finish, untimed

GZIP = {"Accept-Encoding": "gzip"}
GRIDS = {"moves": "h8i9", "engine": "fs05"}
ENDLESS = {"moves": "f7g9e11g6", "time_ms": 60000}


@pytest.mark.parametrize(
    ("accepted", "is_packed"),
    [("gzip", True), ("br, GZIP;q=0.5", True), ("*", True), ("gzip;q=0, *", False), ("br", False)],
)
def test_a_reply_is_compressed_if_that_is_accepted(server, accepted, is_packed):
    reply = finish(server.begin("POST", "/v1/move", GRIDS, {"Accept-Encoding": accepted}))
    assert (reply.headers["Content-Encoding"] == "gzip") == is_packed
    assert ("Accept-Encoding" in reply.headers["Vary"]) == is_packed
    body = gzip.decompress(reply.body) if is_packed else reply.body
    assert untimed(json.loads(body)) == untimed(server.move(**GRIDS))


@pytest.mark.parametrize(
    ("path", "body", "start"),
    [
        ("/v1/move", ENDLESS, b"event: progress"),
        ("/v1/batch", json.dumps(GRIDS) + json.dumps(ENDLESS), b'{"index":0'),
    ],
)
def test_compression_holds_back_nothing_of_a_stream(server, path, body, start):
    connection = server.begin("POST", path, body, {**GZIP, "Accept": "text/event-stream"})
    response, inflater, text = connection.getresponse(), zlib.decompressobj(31), b""
    while not text.endswith(b"\n"):
        text += inflater.decompress(response.read1())
    assert text.startswith(start)
    assert not inflater.eof
    response.close()
    connection.close()


def test_a_compressed_batch_is_one_whole_gzip_file(server):
    reply = finish(server.begin("POST", "/v1/batch?engine=fs05", "{}\n" * 2000, GZIP))
    assert len(gzip.decompress(reply.body).splitlines()) == 2000


@pytest.mark.parametrize("path", ["/v1/move", "/v1/batch"])
@pytest.mark.parametrize(
    ("coding", "body"),
    [("gzip", gzip.compress(b"{}")), ("deflate", zlib.compress(b"{}")), ("identity, br", b"{}")],
    ids=["gzip", "deflate", "list"],
)
def test_a_compressed_body_is_refused_as_such(server, path, coding, body):
    reply = server.post(path, body, {"Content-Encoding": coding})
    assert (reply.status, reply.headers["Accept-Encoding"]) == (415, "identity")
    assert coding.split()[-1] in reply.json["detail"]


def test_identity_is_no_compression(server):
    assert server.post("/v1/move", GRIDS, {"Content-Encoding": "Identity"}).status == 200


@pytest.mark.parametrize(
    ("path", "accept"),
    [("/v1/review", "*/*"), ("/v1/review", "text/event-stream"), ("/v1/batch", "*/*")],
)
def test_a_client_that_half_closes_is_told_what_it_did(server, path, accept):
    connection = server.begin("POST", path, ENDLESS, {"Accept": accept})
    connection.sock.shutdown(socket.SHUT_WR)
    body = finish(connection).body
    assert b'"code":"client_closed"' in body
    assert b"stopping" not in body
