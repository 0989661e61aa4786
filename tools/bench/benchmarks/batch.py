"""gomokud batch: lines a second, peak memory, and the gain from a second worker."""

import argparse
import json
import tempfile
from itertools import cycle, islice
from pathlib import Path

from commands import measure_command
from games import (
    known_wins,
    moves_of,
)
from harness import cases, untimed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lines", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--nodes", default="20000", help="for each line that is searched")


def run(arguments: argparse.Namespace) -> None:
    wins = known_wins()
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "requests"), Path(folder, "replies")
        lines = [json.dumps({"moves": win["moves"]}) + "\n" for win in wins]
        for count in arguments.lines:
            source.write_text("".join(islice(cycle(lines), count)))
            seconds, peak = measure_command("batch", source, "--engine", "fs05", "--workers", "2")
            print(f"fs05, {count} lines: {count / seconds:.0f} a second, peak {peak:.1f} MiB")

        source.write_text("\n".join(["".join(moves_of(win)[:8]) for win in wins] * 4))
        best, outputs = {"1": float("inf"), "2": float("inf")}, set()
        for workers in "1212":
            flags = ("--format", "moves", "--nodes", arguments.nodes, "--workers", workers)
            best[workers] = min(
                best[workers], measure_command("batch", source, *flags, output=output)[0]
            )
            outputs.add(json.dumps([untimed(reply) for reply in cases(output)]))
        print(f"two workers are {best['1'] / best['2']:.2f} times as fast as one")
        print("outputs are", "identical" if len(outputs) == 1 else "DIFFERENT")
