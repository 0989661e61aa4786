"""A terminal is shown the direction controls in users' text, and data keeps them."""

import contextlib
import json
import os
import pty
import signal
import subprocess

import pytest
from service import BUILD, Service, gomokud, wait_for

CODES = [0x61C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
CONTROLS = "".join(map(chr, CODES))
# Right-to-left letters, the joiners and the controls' neighbours are ordinary text.
ORDINARY = "\u05d0\u061b\u200c\u200d\u2010\u2030\u206a"
NAME = f"A{CONTROLS}{ORDINARY}Z"
SHOWN = "A" + "".join(f"<U+{code:04X}>" for code in CODES) + ORDINARY + "Z"
GAME = f"(;GM[4]RU[x\u202ey]PB[{NAME}]EV[{NAME}];B[hh]C[{NAME}])"


def obeyed(text):
    return set(text) & set(CONTROLS)


def review(*arguments):
    return gomokud("review", "--nodes", 1, *arguments, encoding="utf-8")


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "cup\u202e.sgf"
    path.write_text(GAME * 2 + "(;B[hh];W[hh])", "utf-8")
    return path


def test_a_table_and_its_failures(games):
    done = review(games)
    assert not obeyed(done.stdout + done.stderr)
    assert f"black: {SHOWN}\n" in done.stdout
    assert f"  {SHOWN}\n" in done.stdout.split("missed wins")[1]
    assert "x<U+202E>y" in done.stdout
    assert "cup<U+202E>.sgf, game 3" in done.stderr


@pytest.mark.parametrize("form", ["sgf", "csv"])
def test_a_file_keeps_them_unless_it_goes_to_a_terminal(games, form):
    assert review(games, "--to", form).stdout.count(NAME) == 6
    screen, terminal = pty.openpty()
    command = [BUILD / "gomokud", "review", "--nodes", "1", "--to", form, games]
    with subprocess.Popen(command, stdout=terminal, stderr=terminal):
        os.close(terminal)
        seen = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                seen += chunk
    os.close(screen)
    assert not obeyed(seen.decode())
    assert seen.decode().count(SHOWN) == 6


def test_json_escapes_them(server, games):
    printed = review(games, "--json").stdout
    sent = server.post("/v1/review", {"record": GAME, "nodes": 1, "id": "\x9b" + NAME})
    assert not obeyed(printed + sent.body.decode())
    assert "\x9b" not in sent.body.decode()
    assert json.loads(printed.splitlines()[0])["file"] == str(games)
    assert (sent.json["game"]["black"], sent.json["id"]) == (NAME, "\x9b" + NAME)


@pytest.mark.parametrize(
    "command",
    ["?", "batch ?", "batch --rule ?", "review ?", "review --to ?", "bench --network ?"]
    + ["serve --port 0 --token-file ?", "serve --port ?"],
)
def test_an_error_shows_them(command):
    done = gomokud(*command.replace("?", "a\u202eb\x1b").split(), encoding="utf-8", input="")
    assert "a<U+202E>b" in done.stderr
    assert not obeyed(done.stderr)
    assert "\x1b" not in done.stderr


def test_the_servers_log_and_notices(tmp_path):
    tokens = tmp_path / "to\u202ekens"
    tokens.write_text("a\u202eb s3cret\n", "utf-8")
    with Service("--token-file", tokens) as service:
        service.get("/v1/%E2%80%AE", {"Authorization": "Bearer s3cret"})
        service.process.send_signal(signal.SIGHUP)
        wait_for(lambda: "again" in service.output() and '"path"' in service.output())
        assert not obeyed(service.output())


def test_the_gomocup_program():
    done = subprocess.run(
        [BUILD / "pbrain-gomokud"],
        input="START 15\nTAKEBACK a\u202eb\nEND\n",
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert "a<U+202E>b" in done.stdout
