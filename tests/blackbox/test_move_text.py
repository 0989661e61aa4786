"""Move text with variations, marks and headings, and files of many such games."""

import json

import pytest
from service import gomokud, names
from test_records import moves_of, review

SAVED = [
    lambda text: text,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
    lambda text: "\ufeffClub final, round 2 (2024)\n" + text.upper(),
]


def replies(server, text):
    reply = server.post("/v1/batch?format=record&op=review&nodes=1", text.encode())
    return [json.loads(line) for line in reply.body.splitlines()]


def games(server, text):
    return [
        None if "error" in game else "".join(names(move["move"] for move in game["moves"]))
        for game in replies(server, text)
    ]


def sgf(text):
    done = gomokud("convert", "--to", "sgf", input=text.encode())
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def moves_in_sgf(text):
    written = sgf(text).replace("\n", "")
    return written[min(at for at in (written.find("(;", 1), written.find(";B[")) if at > 0) : -1]


TREES = {
    "1. h8 i9?! (1... h9 2. i9) 2. j8!": ";B[hh](;W[ig]DO[];B[jh]TE[1])(;W[hg];B[ig])",
    "h8!! i9??j8!? k7? a1 $1 b1$6": (
        ";B[hh]TE[2];W[ig]BM[2];B[jh]IT[];W[ki]BM[1];B[ao]TE[1];W[bo]DO[]"
    ),
    "h8 $14 i9! $1": ";B[hh]C[$14];W[ig]TE[1]C[$1]",
    "h8 i9(h9 i9(g9))(g7)j8": ";B[hh](;W[ig];B[jh])(;W[hg](;B[ig])(;B[gg]))(;W[gi])",
    "h8 i9 ({or} h9 {a ) b}\n\ni9 # c )\n) {d}": (
        ";B[hh](;W[ig]C[d])(;W[hg]C[ora ) b];B[ig]C[c )])"
    ),
    "1) h8 2) i9 (2) h9 3) i9) 3) j8": ";B[hh](;W[ig];B[jh])(;W[hg];B[ig])",
    "1. h8 i9 2. j8 k7 (1. ... h9)": ";B[hh](;W[ig];B[jh];W[ki])(;W[hg])",
    "1. h8 2. i9 3. j8 4. k7 (3. h9)": ";B[hh];W[ig](;B[jh];W[ki])(;B[hg])",
    "1. h8 i9 (2. h9) 2. j8": ";B[hh];W[ig](;B[jh])(;B[hg])",
    "1. h8 i9 (2. h9)": ";B[hh];W[ig](;)(;B[hg])",
    "1. h8 (1. a1 pass 1-0) i9": "(;B[hh];W[ig])(;B[ao];W[]C[1-0])",
    "h8 i9 (Ann resigns (move 2))": ";B[hh];W[ig]C[Ann resigns (move 2)]",
    "h8 (12) i9 (h9 was better)": ";B[hh]C[12];W[ig]C[h9 was better]",
    "h8 i9 (h9\nand wins) j8": ";B[hh](;W[ig];B[jh])(;W[hg]C[and wins])",
    "h8 # first\n// more\ni9 1-0 (time)": ";B[hh]C[firstmore];W[ig]C[time]",
}


@pytest.mark.parametrize(("text", "tree"), TREES.items())
def test_variations_marks_and_comments_are_kept(text, tree):
    assert moves_in_sgf(text) == tree


@pytest.mark.parametrize("save", SAVED)
def test_the_main_line_is_read_past_its_variations(server, save):
    reply = review(server, save("1. h8 i9?!\n(1... h9\n2. i9 (2. g9!))\n$2 2. j8! 1-0\n").encode())
    assert moves_of(reply) == ["h8", "i9", "j8"]


def test_variations_nest_to_any_depth():
    depth = 200000
    assert sgf("h8 i9 " + "(h9 a1 " * depth + ")" * depth).count("[ao]") == depth


def test_tags_are_kept_under_sgfs_names():
    written = sgf(
        '[Round "3"][Site "Brno"][BlackElo "1900"][BlackRank "2d"][WhiteElo "1500"]\n'
        '[TimeControl "300"][Annotator "Cy"][Time "17:06"][Mood "?"][GameType "61,15"]\n'
        "1. h8 i9 2. j9 black 3. k11\n"
    )
    for kept in ("RO[3]", "PC[Brno]", "WR[1900]", "BR[1500]", "TM[300]", "AN[Cy]"):
        assert kept in written
    assert "GC[BlackRank: 2d\nTime: 17:06]" in written
    assert "OT[5+3]" in sgf('[TimeControl "5+3"]\nh8')


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize("opener", ["{oops", "(oops", "(h7", "(h7 {oops", "(h7 (h6"])
@pytest.mark.parametrize(
    "layout",
    [
        '[Black "Bo"]\n1. {}\n',
        "1. {}\n\n",
        "1. {} 1-0\n",
        "1) {} 1-0\n\n",
        "1. {} 1-0 ",
        "{} 0-1\n",
        "{}\n",
        "white {}\n",
    ],
)
def test_an_unclosed_bracket_costs_one_game(server, layout, opener, save):
    moves = ["h8 i9", f"h8 g7 {opener} h9", "h8 g9", "h8 a1 {ok} g7 (g6) (fine)"]
    text = save("".join(map(layout.format, moves)))
    assert games(server, text) == ["h8i9", None, "h8g9", "h8a1g7"]


@pytest.mark.parametrize(
    "comment",
    ["a\n\nb", "Plans:\n\n1. attack\n2. defend", "Compare\n\n1. h8 h9 1-0\n", "[sic]\n:("],
)
def test_a_comment_may_have_many_lines(server, comment):
    text = f"1. h8 {{{comment}}} i9\n2. j8\n\n1. h8 g9\n2. a1\n"
    assert games(server, text) == ["h8i9j8", "h8g9a1"]
    assert moves_of(review(server, text, "&game=2")) == ["h8", "g9", "a1"]


@pytest.mark.parametrize("bad", ["1. h8 i9 {x 1-0 ", "1. h8 i9 (x 1-0\n", "1. h8 i9 {x\n"])
def test_many_unclosed_brackets_take_linear_time(server, bad):
    assert "200000 in all" in review(server, (bad * 200000).encode()).json["detail"]


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize(
    "heading",
    [
        "[GAME]\nRows=17\nCols=17\n[MOVE]",
        "Size: 17",
        "Board size 17x17",
        "boardsize 17",
        "# 17x17",
        "// board_size = 17",
        "17 \u00d7 17",
        "Cup\n{size 17}",
        "Width: 17, height: 17",
        '[Rows "17"][Columns "17"]',
        "Ann - Bo, 2x15 minutes; size: 17",
        "Open championship (17x17), board 3",
    ],
)
def test_a_size_above_the_moves_is_obeyed(server, heading, save):
    assert review(server, save(f"{heading}\ni9,j10,k9,\n").encode()).json["size"] == 17


@pytest.mark.parametrize(
    "title",
    ["Board 3", "Board: 12", "Blitz 2x15", "No 3x3 or 4x4", "File size 1024", "Rule 1 holds"],
)
def test_other_numbers_are_no_size(server, title):
    reply = review(server, f"{title}\nh8 i9\n", "&rule=renju").json
    assert (reply["size"], reply["warnings"]) == (15, [])


@pytest.mark.parametrize("heading", ["Rule: renju", "# rules = Renju", "Size 15, rule RIF"])
def test_a_rule_above_the_moves_is_obeyed(server, heading):
    reply = review(server, f"{heading}\nh8 i9\n").json
    assert (reply["rule"], reply["warnings"]) == ("renju", [])


def test_a_heading_holds_until_the_next(server):
    text = "Size: 20\nRule: caro\n1. h8 i9\n\n1. h8 h9\nSize: 9\nh8 g9\n"
    found = [(game["size"], game["rule"]) for game in replies(server, text)]
    assert found == [(20, "caro"), (20, "caro"), (9, "caro")]


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize("separator", [" ", "\t", ","])
def test_lines_may_begin_with_their_winner(server, separator, save):
    lines = [
        ("white", "a1 b2"),
        ("unknown", "c3 d4"),
        ("draw", "e5"),
        ("black", "f6"),
        ("0-1", "g7"),
    ]
    text = save("".join(f"{winner}{separator}{moves}\n" for winner, moves in lines))
    assert games(server, text) == ["a1b2", "c3d4", "e5", "f6", "g7"]
    results = [(game["game"]["result"] or "").lower() for game in replies(server, text)]
    assert results == ["white", "", "draw", "black", "0-1"]


@pytest.mark.parametrize(
    "text",
    [
        "1. h8 i9 2. j9\nwhite 3. -- k11",
        '[GameType "61,15"]\n1. h8 i9 2.\nblack j9 k11 1-0',
        "h8 i9\nwhite j9 k11",
        "black h8\nwhite i9\nblack j9\nwhite k11",
        "black h8 white i9\nblack j9 white k11",
    ],
)
def test_a_colour_that_is_no_winner(server, text):
    assert games(server, text) == ["h8i9j9k11"]


def test_winners_lines_whose_columns_skip_i(server):
    assert games(server, "black h8 j9 k10\nwhite h8 p15\n") == ["h8i9j10", "h8o15"]
    assert games(server, "Size: 20\nblack h8 j9 k10\nwhite h8 p15\n") == ["h8j9k10", "h8p15"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1. h8 {oops i9 2. j8 {fine} k7", "may lack its }"),
        ("1. h8 i9 (7. h9)", "number 7"),
        ("h8 i9 (h9 i9 oops j8)", "kept as a comment"),
        ("h8 i9\nSize: 20\n", "line 2 was not used"),
        ("We met on 19x19\nh8 i9\n", "19x19"),
        ("Rule: 1\nh8 i9\n", "Gomocup code"),
        ("black h8 i9\nj8 k7\n", "does not begin with a winner"),
        ("black h8 p9\n", "no column i"),
    ],
)
def test_what_is_in_doubt_is_warned_of(server, text, words):
    assert words in " ".join(replies(server, text)[-1]["warnings"])


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("Rows=15\nCols=17\nh8", 422, "rectangular"),
        ("Gomoku cup 15x20\nh8", 422, "rectangular"),
        ("Size: 30\nh8", 422, "30x30"),
        ("Size: 0\nh8", 422, "0x0"),
        ('Size: 15\n[Size "20"]\nh8', 400, "remove one"),
        ("h8 i9\n(z9)", 422, "Line 2: A variation's move (z9)"),
        ("h8 i9) j8", 400, "no ("),
        ("h8\ni9 (h9\nj8", 400, "Line 2: A ( variation is never closed"),
    ],
)
def test_what_cannot_be_read_is_refused(server, text, status, words):
    reply = review(server, text)
    assert (reply.status, words in reply.json["detail"]) == (status, True)
