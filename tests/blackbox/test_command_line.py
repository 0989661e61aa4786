import os

import pytest
from service import ROOT, gomokud


@pytest.mark.parametrize(
    ("arguments", "environment", "words"),
    [
        (["--prot", "1"], {}, '"--prot"'),
        (["serve", "--port"], {}, "needs a value"),
        (["--port=70000"], {}, "65535"),
        (["serve"], {"GOMOKUD_WORKERS": "many"}, "GOMOKUD_WORKERS"),
        (["dance"], {}, "not a command"),
    ],
)
def test_a_bad_option_gives_one_line(arguments, environment, words):
    done = gomokud(*arguments, env={**os.environ, **environment}, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert words in done.stderr


def test_a_port_in_use_gives_one_line_and_the_flag_beats_the_variable(server):
    done = gomokud("--port", server.port, env={**os.environ, "GOMOKUD_PORT": "x"}, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "in use" in done.stderr


def test_every_option_is_documented():
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    flags = [
        line.split()[0]
        for line in gomokud("--help", text=True).stdout.splitlines()
        if line.startswith("  --")
    ]
    assert flags
    assert [flag for flag in flags if f"`{flag}`" not in manual] == []
