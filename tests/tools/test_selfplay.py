import subprocess

from test_tools import BUILD, ROOT

TUNING = ROOT / "engine/search/network_tuning.inc"
STORED = ROOT / "tests/tools/stored-1.0.0.games"


def selfplay(mode, file, count, *flags, nodes=100):
    command = [BUILD / "selfplay", mode, file, count, "renju", 9, nodes, 1, *flags]
    return subprocess.run(list(map(str, command)), capture_output=True, text=True)


def records(*arguments):
    return subprocess.run([BUILD / "records", *arguments], capture_output=True)


def as_text(file):
    return sorted(records("export", file).stdout.decode().splitlines())


def test_it_resumes_after_a_cut_game_and_feeds_the_fit(tmp_path):
    cut, whole = tmp_path / "cut", tmp_path / "whole"
    selfplay("games", cut, 3)
    cut.write_bytes(cut.read_bytes()[:-7])
    assert len(as_text(cut)) == 2
    for file in (cut, whole):
        assert selfplay("games", file, 6).returncode == 0
    assert as_text(cut) == as_text(whole) and len(as_text(cut)) == 6
    report = subprocess.check_output([BUILD / "fit", cut], text=True)
    assert "win rate 0.5" in report and "after 10 stones" in report


def test_tuning_plays_each_opening_twice_and_resumes_from_the_games(tmp_path):
    tuned, again = (selfplay("tune", tmp_path / "games", 200).stdout for _ in range(2))
    assert tuned == again != TUNING.read_text()
    assert tuned.split()[::3] == TUNING.read_text().split()[::3]
    openings = {
        int(words[0]): [word for word in words[4:] if ":" not in word]
        for words in map(str.split, as_text(tmp_path / "games"))
    }
    assert openings[0] == openings[1] != openings[2]


def test_a_match_is_even_between_equals_and_lost_by_a_crippled_tuning(tmp_path):
    assert selfplay("match", tmp_path / "even", 8, "--tuning", TUNING).stdout.split() == ["0.5"] * 4
    (tmp_path / "blind").write_text(".cost_calm = 9000,\r\n\r\n.cost_defence = 9000,\r\n")
    done = selfplay("match", tmp_path / "uneven", 60, "--tuning", tmp_path / "blind", nodes=2000)
    assert sum(map(float, done.stdout.split())) < 0.47 * 30


def test_games_stored_by_version_1_open_whole_and_files_join(tmp_path):
    """That version's selfplay wrote the games, and its `records export` the text."""
    games, text = STORED.read_bytes(), STORED.with_suffix(".txt").read_text()
    (tmp_path / "joined").write_bytes(games * 2)
    done = records("export", tmp_path / "joined")
    assert (done.returncode, done.stdout.decode()) == (0, text * 2)


def test_other_files_are_refused_and_left_alone(tmp_path):
    notes = tmp_path / "notes"
    notes.write_text("hi\n")
    assert "not self-play games" in selfplay("games", notes, 2).stderr
    assert (
        "notes: line 1 must give"
        in selfplay("games", tmp_path / "new", 2, "--tuning", notes).stderr
    )
    assert notes.read_text() == "hi\n"


def test_asking_for_help_is_no_error():
    result = subprocess.run([BUILD / "selfplay", "--help"], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("usage: selfplay")
