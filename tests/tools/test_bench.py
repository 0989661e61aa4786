import os
import re
import subprocess
import sys

from test_tools import BUILD, ROOT


def bench(*arguments, build=BUILD):
    # Without site packages, as the benchmarks need only the standard library.
    command = [sys.executable, "-B", "-S", ROOT / "tools/bench/run.py", *arguments]
    environment = {**os.environ, "BUILD": str(build)}
    return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120)


def test_the_help_lists_every_benchmark():
    files = (ROOT / "tools/bench/benchmarks").glob("[a-z]*.py")
    listed = re.findall(r"^    (\S+)", bench("--help").stdout, re.M)
    assert listed and sorted(listed) == sorted(file.stem.replace("_", "-") for file in files)


def test_a_benchmark_asks_the_server_of_the_build_that_is_named(tmp_path):
    arguments = ["hard-wins", ROOT / "tests/tools/stored-1.0.0.txt", "--nodes", "2000"]
    assert f"{tmp_path}/gomokud does not exist" in bench(*arguments, build=tmp_path).stderr
    done = bench(*arguments)
    assert re.findall(r"^(\w+) proves", done.stdout, re.M) == ["any", "move", "vct"], done.stderr
