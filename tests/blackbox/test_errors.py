import pytest

EMPTY = ["....."] * 5


@pytest.mark.parametrize(
    ("body", "status", "field", "words"),
    [
        ("", 400, None, "JSON request"),
        ('{"moves":"h8"', 400, None, "line 1"),
        ('{"size":15\0}', 400, None, "NUL"),
        (b'{"moves":"\xff"}', 400, None, "line 1"),
        ('{"moves":' + "[" * 5000, 400, None, "nested"),
        ('{"size":9,"size":9}', 400, None, '"size" is given twice'),
        ('{"size":9,"SIZE":9}', 400, "/size", "twice"),
        ('{"size":99999999999999999999999}', 422, "/size", "5 to 22"),
        ({"mvoes": "h8"}, 400, "/mvoes", '"moves"'),
        ({"clock": {"time_left": 5}}, 400, "/clock/time_left", '"time_left_ms"'),
        ({"size": 4}, 422, "/size", "5 to 22"),
        ({"size": 7.5}, 422, "/size", "whole"),
        ({"size": True}, 400, "/size", "number"),
        ({"rule": "go"}, 422, "/rule", "renju"),
        ({"id": [1]}, 400, "/id", "string"),
        ({"moves": "h8 z3"}, 422, "/moves", "Move 2 (z3)"),
        ({"moves": "h8 h99999999999"}, 422, "/moves", "Move 2"),
        ({"moves": "h8 ??"}, 400, "/moves", "Move 2"),
        ({"moves": [[7, 7]]}, 400, "/moves/0", "row first"),
        ({"moves": [{"x": 7}]}, 422, "/moves/0/y", "both"),
        ({"moves": [{"x": 9, "y": 8, "name": "j9"}]}, 422, "/moves/0/name", "bottom"),
        ({"moves": "pass" * 1000}, 422, "/moves", "at most"),
        ({"moves": "h8", "to_play": "black"}, 422, "/to_play", "white"),
        ({"moves": "h8", "board": EMPTY}, 422, "/board", "moves"),
        ({"board": EMPTY, "size": 15}, 422, "/size", "5x5"),
        ({"board": EMPTY[:4]}, 422, "/board", "square"),
        ({"board": ["...."] + EMPTY[1:]}, 422, "/board", "Row 2"),
        ({"board": ["..?.."] + EMPTY[1:]}, 400, "/board", "row 1, cell 3"),
        ({"board": ["X0..."] + EMPTY[1:]}, 422, "/board", "mixes 0"),
        ({"board": ["XXX.."] + EMPTY[1:]}, 422, "/to_play", "3 black"),
        ({"board": ["XXXXX", "OOOOO"] + EMPTY[2:]}, 422, "/board", "Both"),
        ({"time_ms": 60001}, 422, "/time_ms", "60000"),
        ({"nodes": 0}, 422, "/nodes", "from 1"),
        ({"clock": 5}, 400, "/clock", "object"),
        ({"clock": {}}, 422, "/clock", "time_left_ms"),
        (
            {"clock": {"time_left_ms": 1, "overtime": {"moves": 1}}},
            422,
            "/clock/overtime/period_ms",
            "needed",
        ),
        (
            {"time_control": {"remaining_constant": 0}},
            422,
            "/time_control/remaining_constant",
            "above 0",
        ),
        ({"moves": "h8", "allow": ["h8"]}, 422, "/allow", "no legal move"),
        ({"avoid": ["z1"]}, 422, "/avoid", "z1"),
        ({"grids": ["flag"]}, 422, "/grids", "flagx"),
    ],
)
def test_bad_input_is_named(server, body, status, field, words):
    reply = server.post("/v1/move", body)
    assert (reply.status, reply.json.get("field")) == (status, field)
    assert words in reply.json["detail"]
    assert server.get("/healthz").status == 200


@pytest.mark.parametrize("body", ['{"bad":1,"ID":"a\\"b"}', '{"id":"a\\"b","size":1,"size":2}'])
def test_an_error_carries_the_id(server, body):
    assert server.post("/v1/move", body).json["id"] == 'a"b'


@pytest.mark.parametrize("query", ["rules=renju", "size=9&size=9", "rule=%ff", "size=x"])
def test_a_bad_query_string_is_refused(server, query):
    assert server.post(f"/v1/move?{query}", {}).status == 400


@pytest.mark.parametrize("path", ["/v1/moves", "/healthz%00x", "/%ff"])
def test_unknown_paths(server, path):
    assert server.get(path).status == 404


def test_a_wrong_method_names_the_right_one(server):
    reply = server.get("/v1/move")
    assert (reply.status, reply.headers["Allow"]) == (405, "POST")


def test_the_size_limit_is_exact_with_or_without_a_length(server):
    body = b'{"engine":"fs05"}'.ljust(256 * 1024)
    assert server.post("/v1/move", body).status == 200
    assert server.post("/v1/move", body + b" ").status == 413
    assert server.post("/v1/move", iter([body, b" "])).status == 413
