"""A review's puzzles, and `gomokud puzzles`."""

import json
import re
import signal
import subprocess
from html.parser import HTMLParser

import pytest
from service import BUILD, gomokud, names, validate, wait_for

NODES = 3000
# Black's h8 makes a four and an open three, and nothing else wins as soon.
FOUR_THREE = "e8 d8 f8 a15 g8 b15 h6 c15 h7 o15".split()
PLAYED_OUT = [*FOUR_THREE, "h8", "i8", "h9", "h10", "h5"]
FOUR_THREE_STONES = "AB[eh][fh][gh][hj][hi]AW[dh][aa][ca][ea][ga]"


def mirrored(moves):
    return [chr(ord("a") + ord("o") - ord(move[0])) + move[1:] for move in moves]


def puzzles_of(server, **request):
    return server.ask("review", nodes=NODES, **request)["puzzles"]


def last_puzzle(server, moves, **request):
    (puzzle,) = puzzles_of(server, moves=moves, from_ply=len(moves), **request)
    return puzzle


def mine(*arguments, nodes=NODES, **options):
    done = gomokud("puzzles", "--nodes", nodes, *arguments, text=True, **options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture(scope="module")
def games(server):
    """Between weak levels, which miss many wins."""
    played = []
    for seed, rule in enumerate(["freestyle", "renju", "standard", "caro"] * 2):
        game = {"rule": rule, "moves": ["h8", "a1", "i9"]}
        player = {"level": 2, "seed": seed, "nodes": 50, "grids": False}
        while len(game["moves"]) < 30 and (move := server.ask("move", game | player)["move"]):
            game["moves"].append(move["name"])
        played.append(game)
    return played


@pytest.fixture(scope="module")
def found(server, games):
    return [puzzles_of(server, **game) for game in games]


def test_a_position_gives_the_win_as_it_is(server, games, found):
    assert sum(map(len, found)) > 20
    for game, puzzles in zip(games, found, strict=True):
        for puzzle in puzzles:
            solved = server.ask("solve", puzzle["position"])
            assert solved["result"] == "win" and solved["mate"] <= puzzle["mate"]
            assert not solved["warnings"]
            before = server.ask("move", game, ply=puzzle["ply"] - 1, engine="fs05")
            assert solved["position_key"] == before["position_key"] == puzzle["position_key"]
            end = server.ask("solve", puzzle["position"], then=names(puzzle["pv"]))
            assert end["status"] == f"{puzzle['player']}_won"


def test_a_position_keeps_setup_stones_passes_and_the_size(server):
    record = f"(;GM[4]SZ[12]RU[standard]{FOUR_THREE_STONES}AB[ll][jl];W[];B[])"
    (puzzle,) = puzzles_of(server, record=record, from_ply=2)
    solved = server.ask("solve", puzzle["position"])
    assert (solved["size"], solved["rule"], solved["to_play"]) == (12, "standard", "black")
    assert solved["move"] == puzzle["move"] == {"x": 7, "y": 7, "name": "h5"}


@pytest.mark.parametrize(
    ("rule", "moves", "themes"),
    [
        ("freestyle", " ".join(FOUR_THREE), ["fours", "four_three"]),
        ("freestyle", "e8 d8 f8 h4 g8 a15 h5 c15 h6 e15 h7 g15", ["fours", "double_four"]),
        ("freestyle", "f8 a15 g8 c15 h6 o1 h7 o3", ["threes", "double_three"]),
        # White's four leaves Black only h8, which would make two open threes.
        ("renju", "f8 i9 g8 j10 h6 k11 h7 a1 m13 a3 g7", ["fours", "foul_trap"]),
        # The block at h8 makes two open threes.
        (
            "freestyle",
            "f8 i9 g8 j10 h6 k11 h7 a1 m13 l12",
            ["threes", "double_three", "counter_four"],
        ),
    ],
)
def test_themes_say_what_happens_in_the_solution(server, rule, moves, themes):
    assert last_puzzle(server, [*moves.split(), "o8"], rule=rule)["themes"] == themes


def test_a_solution_has_at_most_one_kind_and_the_solver_confirms_fours(server, found):
    kinds = set()
    for puzzle in (puzzle for puzzles in found for puzzle in puzzles):
        (kind,) = {"fours", "threes", "quiet_move"} & set(puzzle["themes"]) or {None}
        kinds.add(kind)
        if kind == "fours":
            assert server.ask("solve", puzzle["position"], mode="vcf")["result"] == "win"
    assert kinds >= {"fours", "threes"}


def test_played_is_null_unless_the_games_move_is_proven_to_win_or_lose(server):
    assert last_puzzle(server, [*FOUR_THREE, "h8"])["played"] is True
    assert last_puzzle(server, "b7 h9 b8 i9 b9 j9 o1".split())["played"] is False
    open_game = "b1 a1 c1 h8 d1 k11 e1 m4 o15".split()
    assert last_puzzle(server, open_game)["played"] is None


def test_a_mirror_changes_no_difficulty(server, games, found):
    def ratings(puzzles):
        return [(p["position_key"], p["difficulty"], p["themes"]) for p in puzzles]

    for game, puzzles in zip(games[:3], found[:3], strict=True):
        mirror = puzzles_of(server, rule=game["rule"], moves=mirrored(game["moves"]))
        assert ratings(mirror) == ratings(puzzles)


def test_a_level_solves_the_puzzles_below_it_and_seldom_those_above(server, found):
    solved = {True: [], False: []}
    for puzzle in (p for puzzles in found for p in puzzles if p["unique"] and p["difficulty"] != 3):
        position = {key: puzzle["position"][key] for key in ("rule", "to_play", "board")}
        for seed in range(4):
            move = server.ask("move", position, level=3, seed=seed, nodes=100, grids=False)["move"]
            solved[puzzle["difficulty"] < 3].append(move == puzzle["move"])
    assert sum(solved[True]) > 0.8 * len(solved[True])
    assert sum(solved[False]) < 0.4 * len(solved[False])


def test_mined_puzzles_have_one_solution_whatever_the_workers(server, games, tmp_path):
    for number, game in enumerate(games):
        (tmp_path / f"{number}.json").write_text(json.dumps(game))
    lines = mine(tmp_path, "--workers", 3)
    assert len(lines) >= 4 and lines == mine(tmp_path, "--workers", 1)
    for line in lines:
        assert line.pop("file") == str(tmp_path / f"{line.pop('index')}.json")
        del line["game"]
        validate(line, "Puzzle")
        solved = server.ask("solve", line["position"], all=True)
        assert [win["move"] for win in solved["winning_moves"]] == [line["move"]]
        assert solved["winning_moves_complete"] and line["mate"] >= 5


def test_the_later_steps_of_a_win_are_left_out(server):
    longer = "i7 f6 j9 f5 i9 f7 f8 i6 g9 h9 h8 j6 g8 i8 h10 i11 g11 h6 g6 k6 l6 j7 g10 l5".split()
    steps = puzzles_of(server, moves=longer, from_ply=18)
    assert [p["ply"] for p in steps if p["unique"] and p["mate"] >= 5] == [18, 20]
    assert [line["ply"] for line in mine("--from-ply", 18, input=" ".join(longer))] == [18]


def test_a_win_that_is_missed_again_is_printed_once(server):
    missed_twice = [*FOUR_THREE, "a1", "o1", "a3"]
    assert [p["unique"] for p in puzzles_of(server, moves=missed_twice, from_ply=11)] == [True] * 2
    assert [line["ply"] for line in mine("--from-ply", 11, input=" ".join(missed_twice))] == [11]
    # White's four breaks the run of turns, but the win is the same.
    interrupted = "a8 a15 b8 b15 c8 c15 e10 o15 e11 c9 o1 d15 e15 k1 o3".split()
    steps = server.ask("review", moves=interrupted, from_ply=11, nodes=30000)["puzzles"]
    assert [(step["ply"], step["unique"]) for step in steps] == [(11, True), (15, True)]
    lines = mine("--from-ply", 11, nodes=30000, input=" ".join(interrupted))
    assert [line["ply"] for line in lines] == [11]


def test_each_side_has_its_own_combinations():
    both = "e8 d8 f8 e13 g8 f13 h6 g13 h7 h14 d13 h12 a1 o1"
    lines = mine("--from-ply", 13, input=both)
    assert [(line["ply"], line["move"]["name"]) for line in lines] == [(13, "h8"), (14, "h13")]


def test_no_position_is_printed_twice_and_a_bad_file_stops_nothing(tmp_path):
    (tmp_path / "a.txt").write_text("h8 h8")
    (tmp_path / "b.txt").write_text(" ".join(PLAYED_OUT))
    (tmp_path / "c.txt").write_text(" ".join(mirrored(PLAYED_OUT)))
    done = gomokud("puzzles", tmp_path, "--nodes", NODES, "--from-ply", 11, text=True)
    (line,) = map(json.loads, done.stdout.splitlines())
    assert (line["file"], line["game_number"], line["ply"]) == (str(tmp_path / "b.txt"), 1, 11)
    assert done.returncode == 1 and "a.txt" in done.stderr


@pytest.mark.parametrize("flags", [("--skip", 1), ("--to", "sgf"), ("--nodse", 5)])
def test_what_cannot_be_done_is_refused(flags):
    done = gomokud("puzzles", *flags, input=" ".join(PLAYED_OUT), text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert flags[0].strip("-") in done.stderr


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, _):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_the_sheet_has_its_solutions_at_the_end_and_names_stay_text(tmp_path):
    record = f"(;GM[4]SZ[15]PB[<script>x</script>]PW[A&amp;\u202eB]{FOUR_THREE_STONES};B[ao])"
    (tmp_path / "<img>.sgf").write_text(record)
    flags = ["--to", "html", "--nodes", NODES, "--from-ply", 1]
    page = Page(gomokud("puzzles", tmp_path, *flags, text=True).stdout)
    tasks, solutions = page.text.split("Solutions")
    assert "1. Black to play and win in 3 moves" in tasks and "h8 i8" not in tasks
    for text in ("1. h8 i8", "<script>x</script>", "A&amp;<U+202E>B", "<img>.sgf"):
        assert text in solutions
    assert page.tags.count("svg") == 2 and not {"script", "img"} & set(page.tags)


def test_a_sheet_says_so_if_it_is_empty():
    assert (
        "No puzzles"
        in gomokud("puzzles", "--to", "html", "--nodes", 50, input=b"h8").stdout.decode()
    )


def test_an_interrupted_sheet_still_ends_with_its_solutions(tmp_path):
    game, output = tmp_path / "game.txt", tmp_path / "sheet.html"
    game.write_text(" ".join(PLAYED_OUT))
    flags = ["--to", "html", "--nodes", str(NODES), "--from-ply", "11"]
    # Standard input stays open, so the run cannot end before the signal comes.
    with output.open("wb") as out:
        stopped = subprocess.Popen(
            [BUILD / "gomokud", "puzzles", game, game, "-", *flags],
            stdin=subprocess.PIPE,
            stdout=out,
            stderr=subprocess.PIPE,
        )
        wait_for(lambda: output.stat().st_size)
        stopped.send_signal(signal.SIGINT)
        assert stopped.wait(60) == 128 + signal.SIGINT
    assert b"--skip" not in stopped.communicate()[1]
    assert re.search(r"Solutions.*h8.*</html>\n$", output.read_text(), re.S)
