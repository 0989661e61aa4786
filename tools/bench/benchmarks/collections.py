"""Time and peak memory for reading generated collections of games."""

import argparse
import os
import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from commands import measure_command

Points = list[tuple[int, int]]
PLAYERS = 5000
RIF_TABLES = "".join(f'<player id="{i}" name="N{i}" surname="S{i}"/>\n' for i in range(PLAYERS))


def named(game: Points) -> str:
    return " ".join(f"{chr(97 + x)}{15 - y}" for x, y in game)


def as_rif(game: Points) -> str:
    return (
        f'<game rule="1" black="{game[0][0]}" bresult="1">\n<move>{named(game)}</move>\n</game>\n'
    )


def as_sgf(game: Points) -> str:
    nodes = (f";{'BW'[i % 2]}[{chr(97 + x)}{chr(97 + y)}]" for i, (x, y) in enumerate(game))
    return f"(;GM[4]PB[N{game[0][0]}]{''.join(nodes)})\n"


FORMATS: dict[str, tuple[str, Callable[[Points], str], str]] = {
    "rif": (f"<database><players>{RIF_TABLES}</players><games>", as_rif, "</games></database>"),
    "sgf": ("", as_sgf, ""),
    "csv": ("black,moves\n", lambda game: f"N,{named(game)}\n", ""),
}


def read_all(path: Path, count: int) -> str:
    """Skipping a game reads it. The reply to the last shows that none was lost."""
    flags = ["--format", "record", "--engine", "fs05", "--ply", "1", "--skip", str(count - 1)]
    with tempfile.NamedTemporaryFile() as output:
        seconds, peak = measure_command("batch", path, *flags, output=Path(output.name))
        if f'"game_number":{count},'.encode() not in output.read():
            raise RuntimeError("the last game was not reached")
    return f"{seconds:.1f} s, {peak:.1f} MiB"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--thousands", type=int, nargs="+", default=[100, 1000], help="of games")


def run(arguments: argparse.Namespace) -> None:
    chance = random.Random(1)
    board = [(x, y) for x in range(15) for y in range(15)]
    games = [chance.sample(board, 40) for _ in range(1000)]
    for name, (head, write, tail) in FORMATS.items():
        thousand = "".join(map(write, games))
        for thousands in arguments.thousands:
            count = 1000 * thousands
            with tempfile.NamedTemporaryFile("w") as file:
                file.writelines([head, *[thousand] * thousands, tail])
                file.flush()
                megabytes = os.path.getsize(file.name) / 1e6
                print(
                    f"{name}, {count} games, {megabytes:.0f} MB: {read_all(Path(file.name), count)}"
                )
