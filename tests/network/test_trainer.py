import os
import re
import struct
import subprocess
import sys
import zlib

import network_file
import pytest
from conftest import ROOT

BUILT_IN = ROOT / "engine/nnue/network.bin"
TRAINER = [sys.executable, "-B", ROOT / "tools/train/train.py"]


def train(start, output, games, *flags):
    return subprocess.run([*TRAINER, start, output, *games, *flags], capture_output=True, text=True)


def test_it_relearns_a_value_and_a_policy_that_were_wiped_out(games, tmp_path):
    weights, generation = network_file.read(BUILT_IN)
    for name in ("outputs", "second_stage_outputs", "policy_terms"):
        weights[name] *= 0
    (tmp_path / "wiped").write_bytes(network_file.encode(weights, generation))
    done = train(
        tmp_path / "wiped", tmp_path / "new", games, "--examples", "80000", "--rate", "0.005"
    )
    assert done.returncode == 0, done.stderr
    for figure in ("value", "policy"):
        before, after = map(float, re.findall(rf"held out:.*? {figure} ([\d.]+)", done.stdout))
        assert after < 0.97 * before
    assert network_file.read(tmp_path / "new")[1] == generation + 1


def test_its_memory_does_not_grow_with_the_games(games, tmp_path):
    def peak_memory(copies):
        (tmp_path / "games").write_bytes(b"".join(path.read_bytes() for path in games) * copies)
        command = [*TRAINER, BUILT_IN, tmp_path / "new", tmp_path / "games", "--examples", "1"]
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
        assert status == 0
        return usage.ru_maxrss

    assert peak_memory(200) < 1.1 * peak_memory(20)


def other_format():
    body = struct.pack("<I", 1).ljust(100, b"\0")
    return struct.pack("<I", zlib.crc32(body)) + body


@pytest.mark.parametrize(
    ("bad", "content", "words"),
    [
        ("games", b"0 freestyle 15 draw h8\n", "notes: record 1 is not a self-play game"),
        ("games", b"", "too few games"),
        ("start", other_format(), "notes is not a whole network"),
    ],
    ids=["text", "empty", "network"],
)
def test_a_bad_file_is_named(games, tmp_path, bad, content, words):
    notes = tmp_path / "notes"
    notes.write_bytes(content)
    done = train(
        notes if bad == "start" else BUILT_IN,
        tmp_path / "new",
        [notes] if bad == "games" else games,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert words in done.stderr and not (tmp_path / "new").exists()
