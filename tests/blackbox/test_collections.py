"""Files of many games, and reviews handed back as files."""

import csv
import io
import json
import random
import re
import resource
import signal
import subprocess

import pytest
from service import BUILD, gomokud, names, validate, wait_for
from test_formats import RIF
from test_records import moves_of, review

FIRST, BAD, LAST = ["h8", "i9"], ["h8", "h8"], ["h8", "h9", "j10"]


def rif_game(moves):
    return f'<game rule="1" black="1"><move>{" ".join(moves)}</move></game>'


def sgf_game(moves):
    points = (f"{name[0]}{chr(ord('a') + 15 - int(name[1:]))}" for name in moves)
    return "(;GM[4]" + "".join(f";{'BW'[i % 2]}[{point}]" for i, point in enumerate(points)) + ")"


def psq_game(moves):
    rows = (f"{ord(name[0]) - ord('a') + 1},{16 - int(name[1:])},0\n" for name in moves)
    return f"Piskvorky 15x15, 11:11, 0\n{''.join(rows)}-1"


def contest_game(moves):
    return "{[C5]" + "".join(f";{'BW'[i % 2]}({n[0]},{n[1:]})" for i, n in enumerate(moves)) + "}"


def lines(write, *games):
    return "\n".join(map(write, games or (FIRST, BAD, LAST)))


def around(write, broken):
    return f"{write(FIRST)}\n{broken}\n{write(LAST)}\n"


COLLECTIONS = {
    "sgf": lines(sgf_game),
    "sgf, broken": around(sgf_game, "(;GM[4];B[hh]C[a]b];W[ii])"),
    "sgf, cut": around(sgf_game, "(;GM[4];B[hh];W[ii]"),
    "psq": lines(psq_game),
    "rif": RIF.format(encoding="UTF-8", games=lines(rif_game)),
    "rif, broken": RIF.format(
        encoding="UTF-8", games=around(rif_game, "<game><move>a & b</move></game>")
    ),
    "rif, bad tag": RIF.format(encoding="UTF-8", games=around(rif_game, "<game id=1></game>")),
    "rif, cut": RIF.format(encoding="UTF-8", games=around(rif_game, "<game><move>h8</move>")),
    "pasted": lines(rif_game),
    "contest": lines(contest_game),
    "lines": "My openings\n" + lines("".join),
    "numbered": lines(lambda moves: "1. " + " ".join(moves)),
    "tagged": lines(lambda moves: '[Event "x"]\n' + " ".join(moves) + " 1-0"),
    "links": lines(lambda moves: "https://example.org/#/" + "".join(moves)),
    "csv": "result,moves\n" + lines(lambda moves: "1-0," + " ".join(moves)),
}


def batch(server, body, query="", headers=None):
    return server.post(f"/v1/batch?format=record&op=review&nodes=1{query}", body.encode(), headers)


@pytest.mark.parametrize("body", COLLECTIONS.values(), ids=COLLECTIONS)
def test_a_bad_game_costs_that_game_only(server, body):
    first, bad, last = replies = [
        json.loads(line) for line in batch(server, body).body.splitlines()
    ]
    assert [names(move["move"] for move in game["moves"]) for game in (first, last)] == [
        FIRST,
        LAST,
    ]
    assert (bad["game_number"], bad["error"]["field"]) == (2, "/record")
    for reply in replies:
        validate(reply, "BatchLine")


@pytest.mark.parametrize("body", COLLECTIONS.values(), ids=COLLECTIONS)
def test_one_game_is_chosen_by_its_number(server, body):
    assert "3 in all" in review(server, body.encode()).json["detail"]
    assert moves_of(review(server, body.encode(), "&game=3")) == LAST
    assert "only 3" in review(server, body.encode(), "&game=4").json["detail"]


def test_lines_that_could_be_one_game_are_one_unless_the_request_says(server):
    assert len(batch(server, "h8i9\nc3d4\n").body.splitlines()) == 1
    assert moves_of(review(server, "h8i9\nc3d4\n", "&game=2")) == ["c3", "d4"]
    split = gomokud("review", "--lines", "--json", "--nodes", 1, input=b"h8i9\nc3d4\n")
    assert len(split.stdout.splitlines()) == 2


AWKWARD = [
    "=1+1",
    "@a",
    "-b",
    "+c",
    'a"b',
    "x,y;z",
    "]",
    "\\",
    "[(;B[aa])",
    "é\\]",
    "王",
    "😀",
    "%s",
    "a\nb",
]


def escaped(text):
    return text.replace("\\", "\\\\").replace("]", "\\]")


def awkward_game(chance):
    def text():
        return " ".join(chance.sample(AWKWARD, 2))

    size = chance.choice([9, 15, 20])
    points = [
        chr(97 + x) + chr(97 + y) for x in (0, 3, 4, 5, size - 1) for y in (0, 4, 5, size - 1)
    ]
    setup, *moves = chance.sample(points, 9)
    moves[chance.randrange(8)] = ""
    game = {
        "black": text().replace("\n", " "),
        "white": text().replace("\n", " "),
        "comments": [text() for _ in moves],
    }
    nodes = (
        f";{'WB'[i % 2]}[{move}]C[{escaped(game['comments'][i])}]" for i, move in enumerate(moves)
    )
    players = f"PB[{escaped(game['black'])}]PW[{escaped(game['white'])}]"
    root = f"SZ[{size}]RU[standard]{players}RE[W+R]AB[{setup}]"
    return game, f"(;{root}{''.join(nodes)})".encode()


def exported(server, body, media):
    reply = server.post("/v1/review?nodes=30", body, {"Accept": media})
    assert (reply.status, reply.headers.get_content_type()) == (200, media), reply.body
    return reply.body


def rows_of(body):
    return list(csv.DictReader(io.StringIO(body.decode(), newline=""), strict=True))


def as_text(cell):
    return "'" + cell if cell[0] in "=+-@" else cell


@pytest.mark.parametrize("seed", range(12))
def test_exports_read_back(server, seed):
    game, source = awkward_game(random.Random(seed))
    sgf = exported(server, source, "application/x-go-sgf")
    before, after = (server.post("/v1/review?nodes=30", body).json for body in (source, sgf))
    for key in ("game", "size", "rule", "setup", "moves"):
        assert after[key] == before[key]
    assert (after["game"]["black"], after["game"]["white"]) == (game["black"], game["white"])
    judgements = [move["judgement"] for move in before["moves"]]
    faults = sum(kind in ("inaccuracy", "mistake", "blunder", "missed_win") for kind in judgements)
    assert len(re.findall(rb"\](?:BM|DO)\[", sgf)) == sgf.count(b"This was better") == faults
    rows = rows_of(exported(server, sgf, "text/csv"))
    assert [row["judgement"] for row in rows] == judgements
    for row, comment in zip(rows, game["comments"], strict=True):
        assert (row["black"], row["white"]) == (as_text(game["black"]), as_text(game["white"]))
        assert (comment if row["ply"] == "1" else as_text(comment)) + "\n\n" in row["comment"]


def test_a_batch_is_exported_with_its_failures(server):
    rows = rows_of(batch(server, COLLECTIONS["rif"], headers={"Accept": "text/csv"}).body)
    assert list(rows[0])[:8] == "file,game,black,white,ply,player,move,judgement".split(",")
    assert [row["game"] for row in rows] == list("112333")
    assert (rows[2]["judgement"], "occupied" in rows[2]["warnings"]) == ("error", True)
    sgf = batch(server, COLLECTIONS["rif"], headers={"Accept": "application/x-go-sgf"}).body
    assert moves_of(review(server, sgf, "&game=3")) == LAST


def test_json_is_kept_for_a_client_that_prefers_it(server):
    reply = server.post("/v1/review?nodes=1", "h8", {"Accept": "text/csv;q=0.5, application/json"})
    assert moves_of(reply) == ["h8"]


@pytest.fixture
def folder(tmp_path):
    games = tmp_path / "games"
    (games / "b").mkdir(parents=True)
    (games / ".hidden").write_bytes(b"\0\1")
    (games / "a.sgf").write_text("(;PB[Ann]PW[Bo];B[hh];W[aa];B[ih];W[ab])(;PB[Bo]PW[Ann];B[hh])")
    (games / "b" / "bad.txt").write_text("h8 h8")
    (games / "b" / "many.csv").write_text("black,moves\n" + "Cy,h8 i9 j8 a1 i8 a2\n" * 12)
    return games


def test_a_folder_is_reviewed_in_order_and_ends_with_the_players(folder):
    done = gomokud("review", folder, "--nodes", 50, "--workers", 2, text=True)
    assert done.returncode == 1
    assert "bad.txt, game 1: Line 1: Move 2" in done.stderr
    places = re.findall(r"^== .*/(.*)", done.stdout, re.M)
    assert places[:4] == ["a.sgf, game 1", "a.sgf, game 2", "many.csv, game 1", "many.csv, game 2"]
    players = {row.split(None, 6)[6]: row.split()[0] for row in done.stdout.splitlines()[-4:]}
    assert players == {"Ann": "2", "Bo": "2", "Cy": "12", "(white, unnamed)": "12"}
    replies = gomokud("review", folder, "--nodes", 1, "--json").stdout.splitlines()
    validate(second := json.loads(replies[1]), "BatchLine")
    assert (second["file"], second["game_number"]) == (str(folder / "a.sgf"), 2)


@pytest.mark.parametrize("form", ["table", "sgf", "csv"])
def test_an_interrupted_review_resumes_to_the_same_bytes(folder, form):
    flags = ["review", str(folder), "--to", form, "--nodes", "50"]
    whole, output = gomokud(*flags).stdout, folder / "output"
    # Standard input stays open, so the run cannot end before the signal comes.
    with output.open("wb") as out:
        stopped = subprocess.Popen(
            [BUILD / "gomokud", *flags, "-"],
            stdin=subprocess.PIPE,
            stdout=out,
            stderr=subprocess.PIPE,
        )
        wait_for(lambda: output.stat().st_size)
        stopped.send_signal(signal.SIGINT)
        stopped.wait(60)
    skip = re.search(rb"--skip (\d+)", stopped.communicate()[1])[1].decode()
    begun = output.read_bytes()
    assert len(begun) < len(whole)
    with output.open("ab") as out:
        subprocess.run(
            [BUILD / "gomokud", *flags, "--skip", skip], stdout=out, timeout=120, check=False
        )
    assert output.read_bytes() == whole
    output.unlink()
    assert begun + gomokud(*flags, "--skip", skip).stdout == whole


def fill_the_disk(flags, output, room):
    """Runs until the output may grow no more, and gives the --skip with which to go on."""
    with output.open("ab") as out:
        done = subprocess.run(
            [BUILD / "gomokud", *flags],
            stdout=out,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
            timeout=120,
            check=False,
        )
    return re.search(rb"--skip (\d+)", done.stderr)[1].decode()


@pytest.mark.parametrize("journal", ["kept", "deleted", "cut", "stale"])
def test_the_players_are_totalled_across_a_full_disk(folder, tmp_path, journal):
    flags = ["review", str(folder), "--nodes", "50"]
    whole, output, kept = gomokud(*flags).stdout, tmp_path / "out", tmp_path / ".out.gomokud"
    skip = fill_the_disk(flags, output, len(whole) // 3)
    skip = fill_the_disk([*flags, "--skip", skip], output, len(whole) * 2 // 3)
    games = folder / "a.sgf"
    if journal == "kept":
        # These are skipped, so the names can come from nowhere but the journal.
        games.write_text(games.read_text().replace("Ann", "Di"))
    elif journal == "deleted":
        kept.unlink()
    elif journal == "cut":
        kept.write_bytes(kept.read_bytes()[:-1])
    else:
        kept.write_bytes(kept.read_bytes().replace(b"Ann", b"Eve"))
        output.write_bytes(b"Round 1\n" + output.read_bytes())
        whole = b"Round 1\n" + whole
    with output.open("ab") as out:
        subprocess.run(
            [BUILD / "gomokud", *flags, "--skip", skip], stdout=out, timeout=120, check=False
        )
    assert output.read_bytes() == whole
    assert not kept.exists()


def test_an_empty_folder_is_an_error(tmp_path):
    done = gomokud("review", tmp_path, text=True)
    assert (done.returncode, done.stderr) == (1, "gomokud: no games were found\n")
