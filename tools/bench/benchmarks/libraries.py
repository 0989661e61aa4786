"""Time and peak memory for converting generated RenLib libraries, and for reading the results."""

import argparse
import random
import tempfile
from pathlib import Path

from commands import measure_command

HEADER = b"\xffRenLib\xff\x03\x00" + b"\xff" * 10
CODES = [16 * y + x + 1 for y in range(15) for x in range(15)]
HAS_SIBLING, IS_LEAF = 0x80, 0x40


def library(count: int, widths: tuple[int, ...]) -> bytes:
    """Each node shares the nodes below it among a random number of children."""
    chance = random.Random(1)
    nodes = bytearray(HEADER)
    waiting = [(count, 0)]
    while waiting:
        size, flags = waiting.pop()
        below = size - 1
        nodes += bytes((chance.choice(CODES), flags if below else flags | IS_LEAF))
        width = min(below, chance.choice(widths))
        waiting += [
            (below // width + (i < below % width), HAS_SIBLING if i else 0) for i in range(width)
        ]
    return bytes(nodes)


def convert(source: Path, form: str) -> Path:
    target = source.with_name(f"{source.name}.{form}")
    seconds, peak = measure_command("convert", source, "--to", form, output=target)
    print(f"  {source.suffix[1:]} to {form}: {seconds:.1f} s, {peak:.0f} MiB")
    return target


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--millions", type=int, nargs="+", default=[1, 10], help="of nodes")


def run(arguments: argparse.Namespace) -> None:
    for millions in arguments.millions:
        for shape, widths in {"bushy": (1, 1, 2, 3, 5), "one line": (1,)}.items():
            print(f"{millions} million nodes, {shape}")
            with tempfile.TemporaryDirectory() as folder:
                source = Path(folder) / "library.lib"
                source.write_bytes(library(millions * 1_000_000, widths))
                direct = convert(source, "lib").read_bytes()
                for form in ("sgf", "json"):
                    if convert(convert(source, form), "lib").read_bytes() != direct:
                        raise RuntimeError(f"the library did not survive {form}")
