"""Puts one losing move into each of some self-play games, and sees whether review names it."""

import argparse
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from games import (
    Game,
    add_games_argument,
    read_games,
)
from harness import Json, Server

EVEN = 100  # in score: a win rate of about 40 to 60%


def spoil(server: Server, record: Game, chance: random.Random) -> tuple[list[str], int] | None:
    """A game that was even until one move, which a search proves to lose; and that move's ply."""
    even = [
        ply
        for ply, score in enumerate(record.scores[:40])
        if ply > 9 and score is not None and abs(score) < EVEN
    ]
    if not even or (record.rule, record.size) != ("freestyle", 15):
        return None
    game = record.moves[: chance.choice(even)]

    def ask(line: list[str], **options: object) -> Json:
        return server.ask("move", {"moves": line, "grids": False, **options})

    ranked = ask(game, nodes=30000, multipv=20)["lines"]
    if not 0.25 < ranked[0]["win_rate"] < 0.75:
        return None
    for line in chance.sample(ranked[1:], min(len(ranked) - 1, 6)):
        spoilt = [*game, line["move"]["name"]]
        if (ask(spoilt, nodes=100000)["mate"] or 0) <= 0:
            continue
        # The move must be the game's only loss: not lost before it, and never saved after it.
        if ask(game, nodes=1000000)["mate"]:
            return None
        while (reply := ask(spoilt, nodes=100000))["move"]:
            if (len(spoilt) - len(game)) % 2 and (reply["mate"] or 0) <= 0:
                return None
            spoilt.append(reply["move"]["name"])
        return spoilt, len(game) + 1
    return None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_games_argument(parser)
    parser.add_argument("--count", type=int, default=100)


def run(arguments: argparse.Namespace) -> None:
    with Server() as server, ThreadPoolExecutor(2) as pool:
        chance, cases = random.Random(1), []
        for record in read_games(arguments.games):
            if case := spoil(server, record, chance):
                cases.append(case)
            if len(cases) == arguments.count:
                break
        reviews = pool.map(
            lambda case: server.ask("review", {"moves": case[0], "from_ply": 9}), cases
        )
        judged: Counter[str] = Counter()
        decisive = 0
        for (_, ply), review in zip(cases, reviews, strict=True):
            judged[review["moves"][ply - 1]["judgement"]] += 1
            decisive += review["summary"]["decisive_ply"] == ply
    print(f"of {len(cases)} losing moves, {decisive} are the decisive ply; judged {dict(judged)}")
