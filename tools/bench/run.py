#!/usr/bin/env python3
"""Runs one benchmark. The variable BUILD names the folder of the programs to measure."""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "tests/blackbox"))

import benchmarks  # noqa: E402
from harness import PROGRAM  # noqa: E402


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = parser.add_subparsers(title="benchmarks", metavar="NAME", required=True)
    for found in pkgutil.iter_modules(benchmarks.__path__):
        module = importlib.import_module(f"benchmarks.{found.name}")
        options = names.add_parser(
            found.name.replace("_", "-"), help=module.__doc__, description=module.__doc__
        )
        options.set_defaults(run=module.run)
        if hasattr(module, "add_arguments"):
            module.add_arguments(options)
    arguments = parser.parse_args()
    if not PROGRAM.exists():
        sys.exit(f"{PROGRAM} does not exist; run `make` first")
    arguments.run(arguments)


if __name__ == "__main__":
    main()
