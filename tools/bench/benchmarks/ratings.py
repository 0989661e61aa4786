"""Holds move_grid to /v1/move's ranking, and draw_rate to how self-play games ended."""

import argparse
import random
import statistics
from collections import defaultdict

from games import (
    Game,
    add_games_argument,
    read_games,
)
from harness import Server

UNDECIDED = 300  # in score: a win rate of about 20 to 80%
BIN_EDGES = [0.05, 0.15, 0.3, 0.5, 0.7, 0.9, 1]


def check_grids(server: Server, games: list[Game], count: int, time_ms: int) -> None:
    chance, agreed, asked = random.Random(1), 0, 0
    for game in games:
        ply = chance.randint(12, 40)
        score = game.scores[ply] if ply < len(game.scores) else None
        if asked == count or score is None or abs(score) > UNDECIDED:
            continue
        request = game.position(ply) | {"time_ms": time_ms, "fresh": True, "grids": False}
        rows = server.ask("move", request | {"move_grid": True})["move_grid"]["win_rate"]
        _, x, y = max((rate or 0, x, y) for y, row in enumerate(rows) for x, rate in enumerate(row))
        lines = server.ask("move", request | {"multipv": 3})["lines"]
        agreed += any((line["move"]["x"], line["move"]["y"]) == (x, y) for line in lines)
        asked += 1
    print(f"the grid's best point is among the best three moves in {agreed} of {asked} positions")


def check_draws(server: Server, games: list[Game], nodes: int) -> None:
    chance = random.Random(1)
    bins: dict[float, list[tuple[float, bool]]] = defaultdict(list)
    for game in games:
        # A fixed share of each game, so that long games weigh more, as they do in play.
        for ply in range(6 + chance.randrange(20), len(game.moves), 20):
            reply = server.ask("move", game.position(ply) | {"nodes": nodes, "grids": False})
            edge = next(edge for edge in BIN_EDGES if reply["draw_rate"] <= edge)
            bins[edge].append((reply["draw_rate"], game.status == "draw"))
    for _, pairs in sorted(bins.items()):
        said, drawn = map(statistics.fmean, zip(*pairs, strict=True))
        print(f"draw_rate {said:.2f}: {drawn:.2f} of {len(pairs)} positions were drawn")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_games_argument(parser)
    parser.add_argument("--grids", type=int, default=100, help="how many positions")
    parser.add_argument("--time-ms", type=int, default=1000, help="for each grid")
    parser.add_argument("--nodes", type=int, default=5000, help="for each draw rate")


def run(arguments: argparse.Namespace) -> None:
    games = read_games(arguments.games)
    with Server() as server:
        check_draws(server, games, arguments.nodes)
        check_grids(server, games, arguments.grids, arguments.time_ms)
