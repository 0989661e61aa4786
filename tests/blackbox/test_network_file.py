"""--network, and the engine_id that follows it."""

import struct
import subprocess
import zlib

import pytest
from service import BUILD, ROOT, Service, gomokud, untimed

BUILT_IN = (ROOT / "engine/nnue/network.bin").read_bytes()
FORMAT_5_BYTES = 1884096
REQUEST = {"moves": "f7g9e11g6", "nodes": 2000, "grids": False}


@pytest.fixture
def blank(tmp_path):
    """A whole network in the format of version 1.0.0, which thinks nothing of any position."""
    body = struct.pack("<II", 5, 77).ljust(FORMAT_5_BYTES - 4, b"\0")
    (tmp_path / "blank").write_bytes(struct.pack("<I", zlib.crc32(body)) + body)
    return tmp_path / "blank"


def test_a_copy_of_the_built_in_network_changes_nothing(server):
    with Service("--network", ROOT / "engine/nnue/network.bin") as service:
        assert untimed(service.move(**REQUEST)) == untimed(server.move(**REQUEST))


def test_another_network_plays_and_has_its_own_id(server, blank):
    with Service(env={"GOMOKUD_NETWORK": str(blank)}) as service:
        info, reply = service.get("/v1/info").json, service.move(**REQUEST)
    assert (info["network"]["generation"], reply["win_rate"]) == (77, 0.5)
    assert info["engine_id"] == reply["engine_id"] != server.move(**REQUEST)["engine_id"]


def test_the_gomocup_program_takes_one_too(blank):
    script = b"START 15\nINFO max_node 500\nBEGIN\nTURN 3,3\nTURN 11,2\nTURN 2,12\n"
    built_in, apart, joined = (
        subprocess.check_output([BUILD / "pbrain-gomokud", *flags], input=script)
        for flags in ([], ["--network", blank], [f"--network={blank}"])
    )
    assert built_in != apart == joined


@pytest.mark.parametrize(
    ("flags", "same"),
    [
        (("--hash-mb", 1), False),
        (("--max-review-nodes", 99), False),
        (("--shared-hash-mb", 0), True),
    ],
)
def test_the_id_follows_the_options_that_can_change_a_repeatable_reply(server, flags, same):
    with Service(*flags) as service:
        assert (service.ask("solve")["engine_id"] == server.ask("solve")["engine_id"]) == same


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "No such file"),
        (b"", "not in the format"),
        (b"version 1 of something else entirely\n" * 9, "not in the format"),
        (BUILT_IN[:-1], "too short"),
        (BUILT_IN + b"\n", "too long"),
        (BUILT_IN[:-1] + bytes([BUILT_IN[-1] ^ 1]), "checksum"),
    ],
    ids=range(6),
)
def test_an_unfit_file_is_refused_in_one_line(tmp_path, content, words):
    path = tmp_path / "weights"
    if content is not None:
        path.write_bytes(content)
    runs = [
        gomokud(command, "--network", path, input="", text=True)
        for command in ("serve", "batch", "review", "bench")
    ]
    runs.append(
        subprocess.run(
            [BUILD / "pbrain-gomokud", "--network", path], input="", capture_output=True, text=True
        )
    )
    for done in runs:
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert words in done.stderr and str(path) in done.stderr
