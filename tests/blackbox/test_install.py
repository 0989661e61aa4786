"""What `make install` leaves, from the tarball and without the sources."""

import os
import shutil
import subprocess
import tarfile

import pytest
from service import BUILD, ROOT, Service

pytestmark = pytest.mark.skipif(
    BUILD != ROOT / "build", reason="it makes its own build, so once is enough"
)
PUBLIC_HEADERS = [
    "engine.h",
    "board/referee.h",
    "clock/time_control.h",
    "fs05/move.h",
    "search/level.h",
    "search/solve.h",
]


def make(folder, *arguments):
    command = ["make", "-sj2", "-C", folder, *arguments]
    return subprocess.run(command, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)


def unpack(folder):
    assert make(ROOT, "dist", f"BUILD={folder}").returncode == 0
    with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
        archive.extractall(folder / "source")
    return next((folder / "source").iterdir())


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    done = make(unpack(folder), "install", "CFLAGS=-O0", "PREFIX=/opt/g", f"DESTDIR={folder}")
    assert done.returncode == 0, done.stderr
    shutil.rmtree(folder / "source")
    return folder


def build_and_run(staged, source):
    where = {"PKG_CONFIG_PATH": staged / "opt/g/lib/pkgconfig", "PKG_CONFIG_SYSROOT_DIR": staged}
    flags = subprocess.check_output(
        ["pkg-config", "--cflags", "--libs", "gomoku"], env={**os.environ, **where}, text=True
    )
    subprocess.run(
        ["cc", "-std=c11", "-Wall", "-Wextra", "-Werror", source, *flags.split()],
        cwd=staged,
        check=True,
    )
    return subprocess.check_output(staged / "a.out", text=True).splitlines()


def test_it_serves(staged):
    assert (staged / "opt/g/share/man/man1/gomokud.1").exists()
    with Service(program=staged / "opt/g/bin/gomokud") as service:
        assert service.move(moves="h8i9", nodes=100)["move"]
        assert service.get("/openapi.yaml").body == (ROOT / "openapi.yaml").read_bytes()


def test_the_example_builds_against_the_installed_library(staged):
    (line,) = build_and_run(staged, staged / "opt/g/share/doc/gomokud/docs/example.c")
    assert line.endswith("win rate 1.00")


def test_a_program_for_the_first_release_still_works(staged):
    assert build_and_run(staged, ROOT / "tests/library/without_an_engine.c") == [
        "fs05 row 7",
        "level 0 mate 3",
        "level 10 mate 3",
        "solved in 3",
        "budget 3000",
    ]


@pytest.mark.parametrize("header", PUBLIC_HEADERS)
def test_each_public_header_stands_alone(staged, header):
    (staged / "alone.c").write_text(f"#include <engine/{header}>\nint main(void) {{}}\n")
    assert build_and_run(staged, staged / "alone.c") == []


def test_a_network_of_the_wrong_size_stops_the_build(tmp_path):
    source = unpack(tmp_path)
    os.truncate(source / "engine/nnue/network.bin", 100000)
    done = make(source, "build/obj/engine/nnue/network.o")
    assert done.returncode != 0 and "network.bin has the wrong size" in done.stderr
