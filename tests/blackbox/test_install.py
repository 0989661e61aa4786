"""What `make install` leaves, from the tarball and without the sources."""

import os
import re
import shutil
import subprocess
import tarfile

import pytest
from service import BUILD, ROOT, Service

pytestmark = pytest.mark.skipif(
    BUILD != ROOT / "build", reason="it makes its own build, so once is enough"
)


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


def build_and_run(staged, source, compiler=("cc", "-std=c11")):
    where = {"PKG_CONFIG_PATH": staged / "opt/g/lib/pkgconfig", "PKG_CONFIG_SYSROOT_DIR": staged}
    flags = subprocess.check_output(
        ["pkg-config", "--cflags", "--libs", "gomoku"], env={**os.environ, **where}, text=True
    )
    subprocess.run(
        [*compiler, "-Wall", "-Wextra", "-Wpedantic", "-Werror", source, *flags.split()],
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


@pytest.mark.parametrize("standard", ["c++11", "c++20"])
def test_a_cpp_program_can_use_every_part(staged, standard):
    if not shutil.which("c++"):
        pytest.skip("there is no C++ compiler")
    source = ROOT / "tests/library/every_part.cpp"
    assert build_and_run(staged, source, ("c++", f"-std={standard}")) == [
        "fs05 row 7",
        "mate 3",
        "solved in 3",
        "judged 6",
        "swap2 places 3",
        "budget 3000",
        "own names 2",
    ]


def headers(staged):
    return sorted((staged / "opt/g/include/gomoku").rglob("*.h"))


def test_each_of_the_few_headers_stands_alone(staged):
    assert 5 < len(headers(staged)) <= 20
    for header in headers(staged):
        (staged / "alone.c").write_text(f'#include "{header}"\nint main(void) {{ return 0; }}\n')
        assert build_and_run(staged, staged / "alone.c") == []


def test_the_library_exports_just_what_its_headers_declare(staged):
    declaration = r'^(?!static|typedef|enum|extern "C")\w[^=(\n]*?\b(\w+)(?:\(|\[\w+];)'
    declared = {
        name
        for header in headers(staged)
        for name in re.findall(declaration, header.read_text(), re.M)
    }
    listing = subprocess.check_output(
        ["nm", "-gP", "--defined-only", staged / "opt/g/lib/libgomoku.a"], text=True
    )
    assert {line.split()[0] for line in listing.splitlines()[1:]} == declared
    assert "engine_move" in declared and len(declared) <= 80


def test_a_network_of_the_wrong_size_stops_the_build(tmp_path):
    source = unpack(tmp_path)
    os.truncate(source / "engine/nnue/network.bin", 100000)
    done = make(source, "build/obj/engine/nnue/network.o")
    assert done.returncode != 0 and "network.bin has the wrong size" in done.stderr
