"""How often each level chooses the move that a person played, in renju games on 15x15."""

import argparse
import random
import re
import subprocess
from pathlib import Path

from harness import BUILD

OPENING_STONES = 6  # placed by an opening protocol, and so not attempts to win
Moves = list[str]  # each as "x,y"


def read_games(folder: Path) -> list[Moves]:
    games = []
    for path in sorted(folder.rglob("[!.]*.sgf")):
        points = re.findall(rb";\s*[BW]\[([a-o])([a-o])]", path.read_bytes())
        moves = [f"{ord(x) - ord('a')},{ord(y) - ord('a')}" for x, y in points]
        if len(set(moves)) == len(moves) > OPENING_STONES:
            games.append(moves)
    return games


def board_command(moves: Moves) -> str:
    stones = (f"{move},{1 + (len(moves) - ply) % 2}\n" for ply, move in enumerate(moves))
    return f"BOARD\n{''.join(stones)}DONE\n"


def measure(level: str, samples: list[tuple[Moves, str]]) -> str:
    script = f"START 15\nINFO rule 4\nINFO level {level}\n"
    script += "".join(board_command(moves) for moves, _ in samples)
    replies = subprocess.check_output(BUILD / "pbrain-gomokud", input=script, text=True)
    pairs = zip(replies.splitlines()[1:], samples, strict=True)
    agreed = sum(chosen == played for chosen, (_, played) in pairs)
    return f"level {level}: the player's move in {agreed / len(samples):.1%} of {len(samples)}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("games", type=Path, help="a folder of SGF files, each with one game")
    parser.add_argument("levels", nargs="+")
    parser.add_argument("--moves", type=int, default=20000)
    parser.add_argument("--seed", type=int, default=1)


def run(arguments: argparse.Namespace) -> None:
    games = read_games(arguments.games)
    places = [(game, ply) for game in games for ply in range(OPENING_STONES, len(game))]
    drawn = random.Random(arguments.seed).sample(places, arguments.moves)
    for level in arguments.levels:
        print(measure(level, [(game[:ply], game[ply]) for game, ply in drawn]), flush=True)
