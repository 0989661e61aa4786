"""The formats beyond move text, .psq and plain SGF, and what files say of their games."""

import json

import pytest
from service import DATA, cases, gomokud, names, public
from test_records import moves_of, review

MOVES = ["h8", "i9", "j9", "k11"]
LIBRARY = b"\xffRenLib\xff\x03\x00" + b"\xff" * 10
RIF = """<?xml version="1.0" encoding="{encoding}"?>
<database version="1.0">
<rules><rule id="1" name="RIF" category="1"><info/></rule><rule id="7" category="2"/></rules>
<players><player id="1" name="Иван" surname="O&apos;Hara"/><player id="2" name="Bo"/></players>
<tournaments><tournament id="5" name="Cup" start="2020-01-02"/></tournaments>
<games>
{games}
</games>
</database>
"""
GAME = """<game id="1" tournament="5" rule="1" black="1" white="2" bresult="0">
<move>h8 i9 j9 k11</move>
</game>"""
TEXT_FORMATS = {
    "rif": RIF.format(encoding="UTF-8", games=GAME),
    "pasted": GAME + "\n",
    "sav": "15\n15\n4\n7 7\n6 8\n6 9\n4 10\n",
    "contest": "{[C5][A][B][draw][2024][Cup];B(H,8);W(I,9)MARK[1];\nB(J,9);W(K,11)}\n",
    "typed": "{[C5][A][B]平局；B（H，8）；W（I，9）；B（J，9）；W（K，11）}",
    "csv": 'black,moves,white\nA,"h8, i9, j9, k11",B\n',
    "semicolons": "id;moves\n1;h8i9j9k11\nTotal;\n",
    "gomocalc": "https://www.gomocalc.com/#/h8i9j9k11\n",
    "playok": "https://www.playok.com/p/?g=gm+h8i9j9k11#4\n",
    "renju-note": "https://renju-note.com/#g:H8I9J9K11,c:4\n",
}


@pytest.mark.parametrize("case", cases(DATA / "files.jsonl"), ids=lambda case: case["about"])
def test_reported_faults(server, case):
    reply = review(server, case["request"].encode(case.get("encoding", "utf-8")))
    for key, wanted in case["expect"].items():
        if key.startswith("position"):
            assert "".join(moves_of(reply)) == wanted
        elif key == "warning_or_refused":
            assert wanted in " ".join(reply.json["warnings"])
        else:
            assert reply.json[key] == wanted


def expect_of_a_file(server, reply, key, wanted):
    def key_of(moves):
        rule = reply.json["rule"]
        return server.move(moves=moves, rule=rule, engine="fs05")["position_key"]

    if key == "text_once":
        assert [reply.body.decode().count(text) for text in wanted] == [1] * len(wanted)
    elif key == "games":
        lines = [json.loads(line) for line in reply.body.splitlines()]
        moves = (line.get("moves") for line in lines)
        assert [game and "".join(names(m["move"] for m in game)) for game in moves] == wanted
    elif key == "position":
        assert reply.json["position_key"] == key_of(wanted)
    elif key.startswith("warning"):
        assert wanted in " ".join(reply.json["warnings"])
    elif key == "game_names":
        assert [reply.json["game"]["black"], reply.json["game"]["white"]] == wanted
    elif key.startswith("game"):
        assert wanted.items() <= reply.json["game"].items()
    else:
        assert (reply.status if key == "http" else reply.json["size"]) == wanted


@pytest.mark.parametrize("case", cases(DATA / "trees.jsonl"), ids=lambda case: case["about"])
def test_reported_faults_of_trees_and_collections(server, case):
    body = case["request"].encode(case.get("encoding", "utf-8"))
    reply = server.post(case["path"], body, {"Accept": case.get("accept", "*/*")})
    for key, wanted in case["expect"].items():
        expect_of_a_file(server, reply, key, wanted)


def test_renlibs_examples(server):
    folder = public("renlib")
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        assert moves_of(review(server, (folder / name).read_bytes())) == expected.split(), name


@pytest.mark.parametrize("clean", TEXT_FORMATS.values(), ids=TEXT_FORMATS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(server, clean):
    for saved in (
        clean.encode(),
        {"record": clean},
        clean.encode("utf-8-sig"),
        clean.replace("\n", "\r\n").encode("utf-16"),
        clean.replace("\n", "\r").encode(),
        clean.strip().encode(),
        ("\n" + clean.replace("\n", " \n\n")).encode(),
        ("Club final, round 2 (2024)\n" + clean).encode(),
        (clean + "\x1a").encode(),
    ):
        assert moves_of(review(server, saved)) == MOVES, saved


@pytest.mark.parametrize(
    ("body", "moves"),
    [
        (LIBRARY + b"\0\0x\x08hi\0\0i\x01\0\x01A\0\0\0j\xc0K\x40", ["h8", "i9", "pass", "j9"]),
        (LIBRARY + b"x\0i\x40" + b"j\xc0" * 500000, ["h8", "i9"]),
        (b"\x03\xf0\xe0\x00", ["pass", "o1", "a15"]),
        (b"\nh8i9j7k6l5", ["h8", "i9", "j7", "k6", "l5"]),
        ("(;GM[5]AP[ZJRenju];B[hh];W[swap];W[ig];)", ["h8", "i9"]),
        ("(;GM[1]SZ[15];B[hh];W[ig]" + "(;B[aa]C[x])" * 60000 + ")", ["h8", "i9", "a15"]),
        ({"record": "(;B[hh]C[" + "x" * 600000 + "])"}, ["h8"]),
        ("https://example.org/#/a1a2\n1. h8 i9", ["h8", "i9"]),
        ("# from (;B[aa])\nh8 i9\nsee also (;B[bb])", ["h8", "i9"]),
        ("Moves\nh8\ni9", ["h8", "i9"]),
        ("Game 1, moves\nh8, i9", ["h8", "i9"]),
    ],
    ids=range(11),
)
def test_formats_are_told_apart(server, body, moves):
    assert moves_of(review(server, body)) == moves


def test_a_pos_file_that_begins_as_json_does(server):
    reply = review(server, b"{" + bytes(range(123)), "&ply=2")
    assert moves_of(reply) == ["a15", "b15"]


def test_the_viewers_link(server):
    link = (
        "http://localhost:8080/#size=9&rule=caro&black=a1b2&white=c3&first=white&moves=e5pass&ply=1"
    )
    reply = review(server, link).json
    assert (reply["size"], reply["rule"], names(reply["setup"]["black"])) == (
        9,
        "caro",
        ["b2", "a1"],
    )
    assert [(move["player"], move["move"]["name"]) for move in reply["moves"]] == [
        ("white", "e5"),
        ("black", "pass"),
    ]
    assert '"ply"' in reply["warnings"][0]


@pytest.mark.parametrize(
    ("body", "facts"),
    [
        (
            RIF.format(encoding="windows-1251", games=GAME).encode("cp1251"),
            ["Иван O'Hara", "Bo", "0-1", "2020-01-02", "Cup"],
        ),
        (
            "(;PB[表ゾ]CA[Shift_JIS]PW[a\\]b]RE[B+R];B[hh])".encode("shift_jis"),
            ["表ゾ", "a]b", "B+R", None, None],
        ),
        ("(;CA[gb2312]PB[王];B[hh])".encode("utf-16"), ["王", None, None, None, None]),
        ({"record": "(;CA[gb2312]EV[王];B[hh])"}, [None, None, None, None, "王"]),
        ('[Black "A"][Date "?"]\nh8 i9 1-0', ["A", None, "1-0", None, None]),
        (
            '[Black "A"][White "B"][GameType "61,15"]\n1. h8 i9 2. j9 black 3. k11 1-0',
            ["B", "A", "0-1", None, None],
        ),
        ("(;PB[a\x1b[31m\nb];B[hh])", ["a\ufffd[31m b", None, None, None, None]),
    ],
    ids=range(7),
)
def test_what_a_file_says_of_its_game(server, body, facts):
    assert list(review(server, body).json["game"].values()) == facts


def test_an_encoding_is_declared_and_never_guessed(server):
    body = "{[C5][王][李][先手胜];B(H,8)}".encode("gbk")
    declared = server.post(
        "/v1/review?nodes=1", body, {"Content-Type": 'text/plain; Charset="GBK"'}
    )
    assert declared.json["game"]["black"] == "王"
    undeclared = review(server, body).json
    assert "\ufffd" in undeclared["game"]["black"]
    assert "charset" in undeclared["warnings"][0]


@pytest.mark.parametrize(
    ("name", "rule", "warning"),
    [
        ("Taraguchi-10", "renju", None),
        ("Soosõrv-8", "renju", None),
        ("Swap2", "freestyle", "states no rule"),
        ("Omok", "freestyle", "Omok"),
    ],
)
def test_opening_rules_as_the_rule(server, name, rule, warning):
    reply = review(server, f"(;RU[{name}];B[hh])".encode()).json
    assert reply["rule"] == rule
    assert [warning in said for said in reply["warnings"]] == [True] * bool(warning)


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("(;GM[1]SZ[19]KM[6.5];B[dd])", 400, "Go"),
        ("(;GM[1]SZ[9];B[ba];W[aa];B[ab];W[ee];B[aa])", 400, "Go"),
        (LIBRARY + b"x\x08abc", 400, "cut short"),
        ("15\n15\n3\n7 7\n6 8\n", 400, "cut short"),
        ("15\n20\n1\n7 7\n", 422, "rectangular"),
        ('[GameType "61,26"]\n1. h8', 422, "26x26"),
        ("{[C5][A][B];B(H,8);W(I", 400, "Move 2"),
        ("{[C5][A][B];B(H,8);B(I,9)}", 400, "out of turn"),
        ("https://www.playok.com/p/?g=gm123456", 400, "never fetched"),
        ("black,moves\nA,h8,i9\n", 400, "quotes"),
        ("<game><move>h8 i9", 400, "cut short"),
        (
            '<!DOCTYPE database [<!ENTITY a SYSTEM "nothing.txt">]><database>&a;</database>',
            400,
            "entity",
        ),
        ("<database>" + "<a>" * 100, 400, "deep"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 400, "RenLib"),
        ("<html>hello</html>", 400, "RenjuNet"),
        ({"moves": "h8", "game": 1}, 422, "record"),
        ({"moves": "h8" + " " * 300000}, 413, "record"),
        (b"h8" + b" " * (16 << 20), 413, "16777216"),
    ],
    ids=range(18),
)
def test_what_cannot_be_read_is_refused_with_its_cause(server, body, status, words):
    reply = review(server, body)
    assert reply.status == status
    assert words in reply.json["detail"]


def test_a_large_file_can_have_live_progress(server):
    body = "(;B[hh]C[" + "x" * 300000 + "])"
    reply = server.post("/v1/review?nodes=1", body, {"Accept": "text/event-stream"})
    assert b"event: result" in reply.body


XML_TOKENS = {
    "attribute": '<database><a b="{}"/>',
    "attribute name": '<database><a {}=""/>',
    "element name": "<database><{}/>",
    "comment": "<database><!--{}-->",
    "instruction": "<database><?a {}?>",
    "doctype": '<!DOCTYPE database SYSTEM "{}"><database>',
}


def xml_with(start, filling):
    return (start.format(filling) + GAME + "</database>").encode()


@pytest.mark.parametrize("start", XML_TOKENS.values(), ids=XML_TOKENS)
def test_an_xml_token_may_be_1_mib(server, start):
    assert moves_of(review(server, xml_with(start, "x" * ((1 << 20) - 20)))) == MOVES
    body = xml_with(start, "x" * (1 << 20))
    alone = review(server, body)
    assert (alone.status, "at most 1 MiB" in alone.json["detail"]) == (413, True)
    assert server.post("/v1/batch?format=record", body).json["error"]["code"] == "too_large"
    assert b"at most 1 MiB" in gomokud("review", input=body).stderr


@pytest.mark.parametrize("kind", ["comment", "instruction", "doctype"])
def test_games_inside_an_xml_token_are_passed_over(server, kind):
    """Fed to the parser game by game, this takes minutes, and the client gives up."""
    body = xml_with(XML_TOKENS[kind], "<game>" * 170000)
    body = body.replace(b"</database>", b"<game>&</game>" + GAME.encode() + b"</database>")
    reply = server.post("/v1/batch?format=record&engine=fs05", body)
    failed = ["error" in json.loads(line) for line in reply.body.splitlines()]
    assert failed == [False, True, False]


@pytest.mark.parametrize("start", ["<database>{}", "<database><![CDATA[{}]]>"])
def test_xml_text_is_no_token(server, start):
    assert moves_of(review(server, xml_with(start, "x" * (3 << 20)))) == MOVES


@pytest.mark.parametrize(
    ("count", "length", "status"), [(100, 100, 200), (101, 1, 400), (1, 101, 400)]
)
def test_a_doctype_may_declare_only_so_much(server, count, length, status):
    declared = "".join(f' a{i} CDATA "{"x" * length}"' for i in range(count))
    body = xml_with("<!DOCTYPE database [<!ATTLIST game{}>]><database>", declared)
    assert review(server, body).status == status


def test_a_long_name_in_an_xml_table_is_cut(server):
    reply = review(server, xml_with('<database><player id="1" name=" {}"/>', "王" * 9999)).json
    assert reply["game"]["black"] == "王" * 341
    assert "cut to 1024 bytes" in reply["warnings"][0]
