"""The formats with no variations: tables, engines' logs and databases of games."""

import csv
import io
import json
import random
import time

import pytest
from service import gomokud, names, public
from test_collections import batch
from test_formats import GAME, RIF
from test_records import moves_of, review

BDT = "2004,7=[ann,bo,+,8889AA,J8,R]"


def games(server, body):
    """The moves of each game, or None for one that is refused."""
    replies = map(json.loads, batch(server, body).body.splitlines())
    return [
        None if "error" in reply else "".join(names(move["move"] for move in reply["moves"]))
        for reply in replies
    ]


def read(server, body, query=""):
    return review(server, body.encode(), query).json


def facts(server, body, query=""):
    return list(read(server, body, query)["game"].values())


def as_sgf(body):
    return gomokud("convert", "--to", "sgf", input=body.encode()).stdout.decode()


@pytest.mark.parametrize(
    "body",
    [
        "id,moves\r\n#1,h8 i9\r\n# 2,h8 h9\r\n",
        "#,moves\n1,h8 i9\n# a remark, with, commas\n// another\n2,h8 h9\n",
        "# black,white,moves\nA,B,h8 i9\nC,D,h8 h9\n",
        "moves,winner\nh8 i9,white\nh8 h9,black\n",
        "moves,colour\nh8 i9,white\nh8 h9,black\n",
        "h8 i9,white\nh8 h9,black\n",
        '"h8 i9";White\r\n"h8 h9";draw\r\n',
        "h8,i9,white\nh8,h9,black\n",
        "sep=^\r\nblack^MOVES\r\nA^h8,i9\r\nB^h8,h9\r\n",
        "sep=;\nClub games;\n;\nBlack;Moves\nA;h8,i9\nB;h8,h9\nTotal;\n",
        "Games, moves\nblack,white,moves\nA,B,h8 i9\nC,D,h8 h9\n",
        "black\tnotes\tmove\rA\t\th8 i9\rB\t\th8 h9\r",
        "| Black | Moves |\n|---|---|\n| A | h8 i9 |\n| B | h8 h9 |\n",
        "black,moves\nA,h8 i9\nMoves;White;Date\nh8 h9;B;2020\n",
        "moves,record\n2,h8 i9\n2,h8 h9\n",
        "black_player,game_record\nA,hhig\nB,hhhg\n",
        ",moves\n0,\"['h8', 'i9']\"\n1,\"['h8', 'h9']\"\n",
        'notes,moves\n"one\n#two,h8 a1\n""three""","h8\ni9"\n5" board,h8 h9\n',
        "My base\n2004,1=[a,b,+,8899,?,-]\n\nCup,2=[[x]c,d,=,8889,?,-,good]\nThe end",
        "2004,1=[a,b,+,8899,?,-]2004,2=[-=[c]=-,d,?,8889,,]",
    ],
)
def test_two_games_however_they_are_saved(server, body):
    assert games(server, body) == ["h8i9", "h8h9"]


@pytest.mark.parametrize(
    "body", ["Game, moves\nh8 i9\n", "Game, moves\nh8, i9\n", "# black, white, moves\nh8, i9\n"]
)
def test_a_title_is_no_header(server, body):
    assert games(server, body) == ["h8i9"]


def test_a_score_sheet_is_not_a_game_a_row(server):
    assert games(server, "Move,Black,White\n1,h8,i9\n2,j8,i8\n") in ([None], ["h8i9j8i8"])


@pytest.mark.parametrize(
    ("header", "row", "wanted"),
    [
        ("Black Player,White-Player,Winner", "A,B,white", ["A", "B", "0-1", None, None]),
        ("player_black,player_white,winner", "W,B,W", ["W", "B", "1-0", None, None]),
        ("black,black_name,bresult,tournament", "7,A,0.5,Cup", ["A", None, "1/2-1/2", None, "Cup"]),
        ("winner,result,game_date", "black,B+R,2020", [None, None, "B+R", "2020", None]),
    ],
)
def test_the_usual_names_of_columns(server, header, row, wanted):
    assert facts(server, f"{header},moves\n{row},h8 i9\n") == wanted


@pytest.mark.parametrize(
    ("body", "rule", "source"),
    [
        ("rule,moves\n1,h8 i9\n", "renju", "as RenjuNet's and"),
        ("rule,moves\n24.0,h8 i9\n", "renju", "as RenjuNet's and"),
        ("rule,bresult,move\n11,1,c3 i9\n", "standard", "as RenjuNet's and"),
        ("rule,bresult,move\n9,1,c3 i9\n", "renju", "as RenjuNet's and"),
        ("rule,moves\n9,c3 i9\n", "caro", "as Gomocup's and"),
        ("rule,moves\n0,h8 i9\n", "freestyle", "as Gomocup's and"),
        ("rule,moves\n99,h8 i9\n", "freestyle", "not a known one"),
    ],
)
def test_a_rules_number_gets_a_warning(server, body, rule, source):
    reply = read(server, body)
    assert reply["rule"] == rule
    assert source in reply["warnings"][0]


def test_what_a_csv_library_writes_is_read_back(server):
    chance = random.Random(1)
    for separator in ",;\t|":
        blacks = ["x".join(chance.choices(',;|"# ', k=3)) + "x" for _ in range(20)]
        out = io.StringIO()
        writer = csv.writer(out, delimiter=separator)
        writer.writerow(["black", "notes", "moves"])
        for black in blacks:
            writer.writerow([black, "".join(chance.choices(',;"\n x', k=6)), "h8, i9"])
        replies = map(json.loads, batch(server, out.getvalue()).body.splitlines())
        assert [reply["game"]["black"] for reply in replies] == [name.strip() for name in blacks]


def rif_game(move, info=""):
    return f"<game><move>{move}</move><info>{info}</info></game>\n"


@pytest.mark.parametrize(
    ("first", "bad", "last"),
    [
        ("black,moves\nA,h8 i9\n", '"B,h8\n', "C,h8 h9\n"),
        ('black,moves\n"A","h8 i9"\n', '"B","h8\n', '"C\nc","h8 h9"\n'),
        ('black,moves\n"A","h8 i9"\n', '"B,"h8"\n', '"","h8 h9"\n'),
        ("id,black,moves\n#1,A,h8 i9\n", "#2,B,\n", "#3,C,h8 h9\n"),
        *(
            ("2004,1=[a,b,+,8899,?,-]\n", bad, "2004,3=[a,b,+,8889,?,-]\n")
            for bad in (
                "2004,2=[a,b,+,88\n",
                "2004,2=[a,b,+,88",
                "2004,2\n",
                "b,c,+,8899,?,-]\n",
                "2004,2=[a,b]\n",
                "2004,2=[a,b,+,889,?,-]\n",
                "2004,2=[a,b,+,88G9,?,-]\n",
                "2004,2=[a,b,+,8809,?,-]\n",
            )
        ),
        *(
            ("{[C5][[x]A][B];B(H,8);W(I,9)}\n", bad, "{[C5][A][B];B(H,8);W(H,9)}\n")
            for bad in (
                "{[C5][A][B;B(H,8);W(I,9)}\n",
                "{[C5][A][B;B(H,8)MARK[1];W(I,9)}\n",
                "{[C5][A];B(H,8)MARK[1;W(I,9)MARK[2]}\n",
                "{[C5][A",
            )
        ),
        *(
            ("15\n15\n2\n7 7\n6 8\n", bad, "15\n15\n2\n7 7\n6 7\n")
            for bad in ("15\n15\n2\n7 7\n6\n", "15\n15\n2\n", "15\n15\n", "3\n3\n1\n1 1\n")
        ),
        (
            rif_game("<![CDATA[h8 i9]]>", "<![CDATA[a <game id='1'> & </game> b]]><!-- <game -->"),
            rif_game("h8", "<![CDATA[never closed"),
            rif_game("h8 h9", "<![CDATA[<game>]]>"),
        ),
        ("https://a.org/#/h8i9\n", "https://a.or\n", "https://a.org/#/h8h9\n"),
    ],
)
def test_a_bad_game_costs_only_itself(server, first, bad, last):
    assert games(server, first + bad + last) == ["h8i9", None, "h8h9"]


@pytest.mark.parametrize(
    "body",
    [
        "black,moves\n" + 'a",b,"c\n' * 100000,
        "black,moves\n" + '"a,h8\n' * 100000,
        "2004,1=[" * 100000,
        "{[C5][" * 100000,
        "<game><![CDATA[" * 100000,
    ],
    ids=range(5),
)
def test_what_is_never_closed_takes_linear_time(server, body):
    start = time.monotonic()
    assert "100000 in all" in read(server, body)["detail"]
    assert time.monotonic() - start < 20


@pytest.mark.parametrize(
    ("body", "parts"),
    [
        (
            'id,round,site,black_rank,elo,notes,moves\n#4,F2,Tartu,3d,2100,"a ""b""",h8 i9\n',
            ["GN[#4]", "RO[F2]", "PC[Tartu]", "BR[3d]", "elo: 2100", 'a "b"'],
        ),
        (
            RIF.format(encoding="UTF-8", games=GAME.replace(">", ' round="F2" alt="i8">', 1))
            .replace(
                "<rules>", '<city id="3" name="Tartu"/><country id="3" name="Estonia"/><rules>'
            )
            .replace('name="Cup"', 'name="Cup" city="3" country="3"'),
            ["RO[F2]", "PC[Tartu, Estonia]", "other fifth moves: i8", "rule: RIF"],
        ),
        (BDT[:-1] + ",a note, too]", ["GN[7]", "other fifth move: i8", "swap: R", "a note, too"]),
        ("Piskvorky 15x15, 11:11, 0\n8,8,1500\n9,7,20\n", ["B[hh]MT[1.5", "W[ig]MT[0.02"]),
    ],
    ids=["csv", "rif", "bdt", "psq"],
)
def test_all_else_that_a_file_says_is_kept(body, parts):
    sgf = as_sgf(body)
    assert [part for part in parts if part not in sgf] == []


def test_a_bdt_game(server):
    reply = review(server, BDT.replace("AA", "aa00F1").encode())
    assert moves_of(reply) == ["h8", "h9", "j10", "pass", "o1"]
    assert list(reply.json["game"].values()) == ["ann", "bo", "1-0", "2004", None]
    assert reply.json["rule"] == "renju"
    assert "comma too many" in read(server, BDT.replace("ann", "lee,ann"))["warnings"][0]


FIVE = "".join(f"{x},1,5\n{x},3,5\n" for x in range(1, 5)) + "5,1,5\n"


@pytest.mark.parametrize(
    ("starter", "rest", "wanted"),
    [
        (0, "8,8,0\n9,7,5\nA.zip\nB.ZIP\n-1\n1,Renju", ["A", "B", "0-1", None, "Renju"]),
        (0, "8,8,0\n9,7,0\n9,9,5\nA\nB\n-1\n1,2024 cup", ["A", "B", "1-0", None, "2024 cup"]),
        (0, "8,8,7\n9,7,5\nA\nB\n-1\n1,Cup", ["A", "B", "1-0", None, "Cup"]),
        (0, "8,8,0\nA\nB\n-1\n0,Cup", ["A", "B", "1/2-1/2", None, "Cup"]),
        (1, "8,8,0\nA.exe\nB.exe\n15", ["B", "A", "1-0", None, None]),
        (0, FIVE + "A.exe\nB.exe\n0", ["A", "B", "1-0", None, None]),
        (0, "8,8,0\nA.exe\nB.exe\n0", ["A", "B", None, None, None]),
        (0, "8,8,0\n-1\nSent from\nmy phone", [None] * 5),
        (0, "8,8,0\nSent from\nmy phone", [None] * 5),
    ],
)
def test_a_psq_files_trailer(server, starter, rest, wanted):
    assert facts(server, f"Piskvorky 15x15, 11:11, {starter}\n{rest}\n") == wanted


def test_gomocups_own_files(server):
    text = (public("psq") / "2023-Caro-0_2_0_1.psq").read_text()
    assert facts(server, text, "&ply=1") == ["ALPHAGOMOKU.MK23", "LAVENDER", "1-0", None, "Caro"]
