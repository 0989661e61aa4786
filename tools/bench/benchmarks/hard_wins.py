"""Who proves the most wins, in positions from shortly before a self-play game's winner saw it."""

import argparse
import random

from games import (
    DECISIVE,
    Game,
    add_games_argument,
    read_games,
)
from harness import Json, Server

RIVALS: dict[str, tuple[str, Json]] = {
    "any": ("solve", {"mode": "any"}),
    "move": ("move", {"fresh": True}),
    "vct": ("solve", {"mode": "vct"}),
}


def hard_position(game: Game, chance: random.Random) -> Json | None:
    seen = next((ply for ply, score in enumerate(game.scores) if (score or 0) > DECISIVE), 0)
    ply = seen - 2 * chance.randint(1, 2)
    return game.position(ply) if ply >= 8 else None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_games_argument(parser)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--time-ms", type=int, default=500)
    parser.add_argument("--nodes", type=int, help="instead of a time")


def run(arguments: argparse.Namespace) -> None:
    limit = {"nodes": arguments.nodes} if arguments.nodes else {"time_ms": arguments.time_ms}
    chance = random.Random(1)
    positions = filter(None, (hard_position(game, chance) for game in read_games(arguments.games)))
    proven: dict[str, set[int]] = {name: set() for name in RIVALS}
    with Server() as server:
        for index, position in zip(range(arguments.count), positions, strict=False):
            for name, (operation, options) in RIVALS.items():
                if (server.ask(operation, position | limit | options)["mate"] or 0) > 0:
                    proven[name].add(index)
    for name, wins in proven.items():
        print(f"{name} proves {len(wins)}, of which any misses {len(wins - proven['any'])}")
