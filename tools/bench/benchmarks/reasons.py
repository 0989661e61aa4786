"""Reviews games between equal levels under all the rules, and gives the share of each kind of
reason among each level's blamed moves."""

import argparse
import random
from collections import Counter

from harness import Json, Server

RULES = ["freestyle", "standard", "renju", "caro", "caro6"]
OPENING_STONES, MOST_PLIES = 3, 80


def play(server: Server, rule: str, level: int, chance: random.Random) -> Json:
    near_centre = [{"x": x, "y": y} for x in range(5, 10) for y in range(5, 10)]
    game: Json = {"rule": rule, "moves": chance.sample(near_centre, OPENING_STONES)}
    while len(game["moves"]) < MOST_PLIES:
        player = {"level": level, "seed": chance.getrandbits(30), "grids": False}
        if not (move := server.ask("move", game | player)["move"]):
            break
        game["moves"].append({"x": move["x"], "y": move["y"]})
    return game


def print_table(counts: dict[int, Counter[str]]) -> None:
    print("| kind |" + "".join(f" level {level} |" for level in counts))
    print("| --- |" + " --- |" * len(counts))
    for kind, _ in sum(counts.values(), Counter[str]()).most_common():
        shares = (100 * count[kind] / max(count.total(), 1) for count in counts.values())
        print(f"| `{kind}` |" + "".join(f" {share:.0f}% |" for share in shares))
    print("| blamed moves |" + "".join(f" {count.total()} |" for count in counts.values()))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=20, help="at each level")
    parser.add_argument("--levels", type=int, nargs="+", default=[1, 2, 3, 4])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--nodes", type=int, default=20000)
    parser.add_argument("--sentences", action="store_true", help="print each reason's text too")


def run(arguments: argparse.Namespace) -> None:
    chance = random.Random(arguments.seed)
    counts: dict[int, Counter[str]] = {level: Counter() for level in arguments.levels}
    limits = {"nodes": arguments.nodes, "from_ply": OPENING_STONES + 1}
    with Server() as server:
        for level, count in counts.items():
            for number in range(arguments.games):
                game = play(server, RULES[number % len(RULES)], level, chance)
                moves = server.ask("review", game | limits)["moves"]
                reasons = [move["reason"] for move in moves if move["reason"]]
                count.update(reason["kind"] for reason in reasons)
                if arguments.sentences:
                    for reason in reasons:
                        print(f"{reason['kind']}: {reason['text']}")
    print_table(counts)
