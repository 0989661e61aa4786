import json

import pytest
from service import names, public

MOVES = ["h8", "i9", "j9", "k11"]
TEXT = "1. h8 i9\n2. j9 k11\n"
PSQ = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,12\n10,7,340\n11,5\n2nd.zip\nB.exe\n-1\n"
SGF = "(;FF[4]GM[4]SZ[15]\n;B[hh];W[ig]\n;B[jg];W[ke])\n"


def review(server, body, query=""):
    return server.post(f"/v1/review?nodes=1{query}", body)


def moves_of(reply):
    assert reply.status == 200, reply.body
    return names(move["move"] for move in reply.json["moves"])


@pytest.mark.parametrize("clean", [TEXT, PSQ, SGF])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: {"record": "\ufeff" + text},
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.upper(),
        lambda text: text.lower().strip(),
        lambda text: "\n" + text.replace("\n", " \n\n"),
        lambda text: "Club final, round 2 (2024)\n" + text,
        lambda text: ("Finále\n" + text + "Černý vzdal, h8 was best.\n").encode("cp1250"),
        lambda text: text + "\x1a",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(server, clean, save):
    assert moves_of(review(server, save(clean))) == MOVES


@pytest.mark.parametrize(
    "body",
    [
        "h8i9j9k11",
        "H8, I9; J9\nK11 {a note\nover two lines} 0-1 White won",
        '[Event "?"]\n[Black "a1 b2"]\n\n1. h8 i9 2. j9 white 3. -- k11 1/2-1/2\n',
        "(;SZ[15]C[a \\] and (;B[aa\\])]XX[?];B[hh](;W[ig];B[jg](;W[ke])(;W[aa]))(;W[bb]))",
        "(;GM[4]CA[Shift_JIS];B[hh]C[表];W[ig]C[ゾ];B[jg];W[ke])".encode("shift_jis"),
        "(;GM[4];B[hh]C[café];W[ig];B[jg]C[é];W[ke])".encode("latin-1"),
        "(;B[hh];W[ig];B[jg];W[ke]" + "(;" * 80000 + ")" * 80001,
    ],
    ids=range(7),
)
def test_each_format_in_its_variety(server, body):
    assert moves_of(review(server, body)) == MOVES


def test_sgf_setup_stones_and_passes(server):
    reply = review(server, "(;AB[aa:ab]AW[cc]SZ[9]RU[9];W[];B[tt];W[ii])").json
    assert (reply["size"], reply["rule"], reply["warnings"]) == (9, "caro", [])
    assert names(reply["setup"]["black"]) == ["a9", "a8"]
    assert names(move["move"] for move in reply["moves"]) == ["pass", "pass", "i1"]
    assert moves_of(review(server, "(;SZ[20];B[tt])")) == ["t1"]
    assert server.move(record="(;AB[aa][bb][cc]PL[B])", engine="fs05")["to_play"] == "black"


def test_an_assumed_or_overridden_rule_is_warned_of(server):
    assert "freestyle was assumed" in review(server, PSQ).json["warnings"][0]
    assert review(server, PSQ, "&rule=renju").json["warnings"] == []
    reply = review(server, "(;RU[Renju];B[hh])", "&rule=standard").json
    assert (reply["rule"], len(reply["warnings"])) == ("standard", 1)


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("h8 i9\nj8 oops k7\n", 400, "Line 2"),
        ("h8\ni9\njj8\nk7\n", 400, "Line 3"),
        ("hh8 i9 j8\nk7\n", 400, "Line 1"),
        ("h8 i9\nthen a break\nj8\n", 400, "Line 2"),
        ("h8\n\ni9\nh8\n", 422, "Line 4: Move 3 (h8)"),
        ("1. h8 i12. j8", 400, "--data-binary"),
        (PSQ.replace("\n", ""), 400, "--data-binary"),
        (TEXT + TEXT, 422, "several games"),
        (PSQ + PSQ, 422, "several games"),
        (SGF + SGF, 422, "several games"),
        (PSQ.replace("15x15", "15x20"), 422, "rectangular"),
        (PSQ.replace("9,7,12", "0,7,12"), 422, "Line 3"),
        ("(;SZ[15:19])", 422, "rectangular"),
        ("(;GM[2];B[hh])", 400, "GM[4]"),
        ("(;B[hh]\n;B[ii])", 400, "Line 2"),
        (SGF[:-4], 400, "cut short"),
        (b"PK\x03\x04\x00\x01", 400, "binary"),
        ("hello", 400, "No game"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(server, body, status, words):
    reply = review(server, body)
    assert reply.status == status
    assert words in reply.json["detail"]


def test_real_piskvork_and_gomocup_files(server):
    folder = public("psq")
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        reply = review(server, (folder / name).read_bytes())
        moves = moves_of(reply)
        found = {key: reply.json[key] for key in ("size", "rule", "status")}
        assert {**found, "plies": len(moves), "first": moves[0], "last": moves[-1]} == expected
