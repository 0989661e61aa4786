"""book grow and book check. The position is won, and takes a number of small searches to prove."""

import random
import re
import resource
import shlex
import shutil
import signal
import subprocess
import time

import pytest
from books import RULE, add, by_move, explore, query, store_analysis
from service import BUILD, DATA, gomokud, wait_for

START = "h8 a1 g9 o1"
BATCH = f"{shlex.quote(str(BUILD / 'gomokud'))} batch --workers 1"


def arguments(book, *flags, moves=START, workers=1):
    position = ["--moves", moves, "--rule", RULE, "--nodes", 2000, "--workers", workers]
    return ["book", "grow", book, *position, *flags]


def grow(book, *flags, status=0, preexec_fn=None, **terms):
    done = gomokud(*arguments(book, *flags, **terms), text=True, preexec_fn=preexec_fn)
    assert done.returncode == status, done.stderr
    return done


def start_growing(book, *flags, **terms):
    command = [BUILD / "gomokud", *map(str, arguments(book, *flags, **terms))]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def check(book, status=0):
    done = gomokud("book", "check", book, text=True)
    assert done.returncode == status, done.stderr + done.stdout
    return done.stdout + done.stderr


def nodes_in(book, moves=START):
    done = gomokud("book", "export", book, "--moves", moves, "--rule", RULE, "--to", "sgf")
    return done.returncode == 0 and explore(book, moves)["nodes"] or 0


def assert_proven(book, output):
    mate = int(re.match(r"Black wins within (\d+) plies: ", output)[1])
    assert explore(book, START)["mate"] == mate
    assert "The book is sound" in check(book)


@pytest.fixture(scope="module")
def proven(tmp_path_factory):
    book = tmp_path_factory.mktemp("grown") / "proven.book"
    return book, grow(book).stdout


@pytest.fixture
def book(tmp_path):
    return tmp_path / "my.book"


def test_it_ends_at_a_proof_whose_line_makes_five(proven, server):
    book, output = proven
    assert_proven(book, output)
    assert "more plies" not in check(book)
    line = output.splitlines()[0].split(": ")[1]
    assert server.move(moves=f"{START} {line}", rule=RULE)["status"] == "black_won"
    assert 3 < len(query(book, "SELECT key FROM analysis")) < 1000
    rows = len(query(book, "SELECT key FROM analysis"))
    assert f" {rows} positions" in gomokud("book", "check", book, "--workers", 4, text=True).stdout
    assert "\n0 searches" in grow(book).stdout


@pytest.mark.parametrize("merged", [False, True])
def test_a_proof_below_the_position_is_taken_up(proven, book, tmp_path, merged):
    first = explore(proven[0], START)["moves"][0]["move"]["name"]
    below = tmp_path / "below.book" if merged else book
    grow(below, moves=f"{START} {first}")
    if merged:
        add(book, "-", text="h8")
        store_analysis(book, START, 1381, first)
        add(book, below)
        assert query(book, "SELECT count(*) FROM analysis WHERE score = 1381") == [(0,)]
    output = grow(book).stdout
    assert f"\n{int(not merged)} searches" in output
    assert_proven(book, output)


def test_a_defence_that_has_no_row_is_known_to_lose(proven):
    book, _ = proven
    first = explore(book, START)["moves"][0]["move"]["name"]
    after = explore(book, f"{START} {first}")
    assert "a15" not in by_move(after, "mate")
    assert 0 < explore(book, f"{START} {first} a15")["mate"] < -after["mate"]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("UPDATE analysis SET move = 'b8' WHERE {won} AND listed != ''", "not shown to win (b8)"),
        (
            "UPDATE analysis SET rest_line = rtrim(rest_line, 'abcdefghijklmno0123456789') || 'b8' "
            "WHERE {won} AND listed = ''",
            "does not end in its five",
        ),
        ("UPDATE analysis SET score = 29997 WHERE {won} AND listed != ''", "not shown to win"),
        ("DELETE FROM analysis WHERE {won} AND listed = ''", "leads to no row"),
        ("UPDATE analysis SET score = -29990 WHERE score < -29000", "not shown to"),
    ],
)
def test_a_falsified_proof_is_refused(proven, book, change, fault):
    shutil.copy(proven[0], book)
    query(book, change.format(won="score > 29000"))
    assert fault in check(book, status=1)


def test_a_line_against_a_feeble_defence_is_no_proof(book):
    """The row is sound but for the one thing that only a search can show."""
    add(book, "-", text="h8")
    moves = "h8 a3 h9 a4 h10 a5 o1 h11"
    store_analysis(book, moves, 29995, "o2", rest=(29995, "o2 o15 h7 o14 h6"))
    assert "a move is not shown to win" in check(book, status=1)


def test_it_stops_on_time_or_a_signal_with_its_best_line_and_goes_on(book):
    even = "h8 i9 f6"
    assert re.match(
        r"White's win rate is 0\.\d+: \w", grow(book, "--minutes", 0.02, moves=even).stdout
    )
    before = nodes_in(book, even)
    process = start_growing(book, moves=even, workers=2)
    wait_for(lambda: nodes_in(book, even) > before)
    process.send_signal(signal.SIGINT)
    assert "win rate is" in process.communicate(timeout=60)[0] and process.returncode == 0
    assert [path.name for path in book.parent.iterdir()] == [book.name]


def test_ten_kills_lose_nothing_that_was_finished(book):
    chance, nodes = random.Random(1), 0
    add(book, "-", text="h8 i9")
    for _ in range(10):
        process = start_growing(book, workers=2)
        time.sleep(chance.uniform(0, 0.08))
        process.kill()
        process.communicate()
        assert nodes_in(book) >= nodes
        nodes = nodes_in(book)
    assert_proven(book, grow(book).stdout)


def test_a_full_disk_is_named_and_the_book_goes_on(book):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    add(book, "-", text="h8 i9")
    even = "h8 i9 f6"
    assert "the disk is full" in grow(book, moves=even, status=1, preexec_fn=limit_files).stderr
    assert nodes_in(book, even) > 0
    assert_proven(book, grow(book).stdout)


def test_two_growers_and_an_adder_share_a_book(book):
    growers = [start_growing(book), start_growing(book)]
    add(book, "-", text=START)
    for process in growers:
        assert_proven(book, process.communicate(timeout=120)[0])
    assert explore(book, START)["games"] == 1


def test_a_search_gives_the_same_through_a_command(tmp_path):
    here, there = tmp_path / "here.book", tmp_path / "there.book"
    moves = "h8 a1 g9 o1 g7 a15 g8"
    grow(here, moves=moves)
    grow(there, "--through", BATCH, moves=moves)
    rows = "SELECT * FROM analysis"
    assert query(here, rows) == query(there, rows) != []


def test_through_gnu_parallel(book):
    if not shutil.which("parallel"):
        pytest.skip("GNU parallel is not installed")
    command = f"parallel --will-cite --pipe -N 2 -j 2 {shlex.quote(BATCH)}"
    assert_proven(book, grow(book, "--through", command).stdout)


def test_through_haproxy_while_a_replica_is_killed(book, cluster):
    front, replicas = cluster
    command = f"curl -sS --noproxy '*' --data-binary @- 127.0.0.1:{front.port}/v1/batch"
    process = start_growing(book, "--through", command, workers=3)
    wait_for(lambda: replicas[0].nodes_searched() > 0)
    replicas[0].process.kill()
    assert_proven(book, process.communicate(timeout=120)[0])


def test_workers_that_die_lie_or_differ_cost_only_their_searches(book, tmp_path):
    (tmp_path / "calls").write_text("")
    calls = shlex.quote(str(tmp_path / "calls"))
    command = f"""echo >> {calls}; case $(wc -l < {calls}) in
        1) kill -9 $$ ;;
        2) {BATCH} --hash-mb 8 ;;
        3) {BATCH} | sed 's/"mate":null/"mate":5/g' ;;
        4) {BATCH} | head -c 300 ;;
        *) {BATCH} ;;
        esac"""
    done = grow(book, "--through", command)
    assert "its searches go out again" in done.stderr
    assert_proven(book, done.stdout)


@pytest.mark.parametrize(
    ("command", "cause"),
    [("exit 7", "exited with 7"), (f"{BATCH} --hash-mb 8", "engine_id"), ("echo Hi", '"Hi"')],
)
def test_a_command_that_never_answers_ends_the_run(book, command, cause):
    done = grow(book, "--through", command, status=1, workers=4)
    assert cause in done.stderr.splitlines()[-1]
    assert query(book, "SELECT key FROM analysis") == []


def test_a_stop_ends_the_command(book):
    started = time.monotonic()
    assert "No search has ended" in grow(book, "--through", "sleep 100", "--minutes", 0.005).stdout
    assert time.monotonic() - started < 90


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--moves", "a1 b1 a2 b2 a3 b3 a4 b4 a5"], "the game is over"),
        (["--moves", "h8 h8"], "h8"),
        (["--nodes", 5], "--nodes must be"),
        (["--time-ms", 5], "--minutes"),
        (["--rule", "go"], "rule"),
    ],
)
def test_bad_flags_are_named_and_make_no_file(book, flags, cause):
    done = gomokud("book", "grow", book, *flags, text=True)
    assert done.returncode == 2 and cause in done.stderr and not book.exists()


@pytest.mark.parametrize("command", ["grow", "check"])
def test_a_foreign_file_is_left_as_it_is(book, command):
    book.write_bytes(b"(;GM[4];B[hh])" * 100)
    done = gomokud("book", command, book, text=True)
    assert done.returncode == 1 and "not a" in done.stderr
    assert book.read_bytes() == b"(;GM[4];B[hh])" * 100


def test_the_built_in_book_is_copied_unless_it_is_off(book):
    hogetsu = ["book", "grow", book, "--moves", "h8 i9 i7", "--rule", "renju", "--minutes", 0.003]
    assert b"wins within" not in gomokud(*hogetsu, "--book", "false").stdout
    assert b"Black wins within" in gomokud(*hogetsu).stdout
    assert len(query(book, "SELECT key FROM analysis WHERE score > 29000")) > 10
    above = ["book", "grow", book.with_name("above.book"), "--moves", "h8 i9", "--rule", "renju"]
    assert b"Black wins within" in gomokud(*above, "--nodes", 2000).stdout


def test_a_proof_stored_as_version_1_is_still_one(book):
    shutil.copy(DATA / "version-1.book", book)
    assert explore(book, START)["mate"] > 0
    assert "proofs of 0" not in check(book)
