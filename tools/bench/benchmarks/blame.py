"""Reviews games between weak levels, and checks each review against its own graph, against the
review of the game's mirror image, and against a far longer review."""

import argparse
import random
from collections import Counter
from pathlib import Path

from harness import PROGRAM, Json, Server

BLAME = {"mistake", "blunder", "missed_win"}
SIZE, MOST_PLIES, FIRST_JUDGED, LONGER = 15, 60, 4, 15


def weak_game(server: Server, chance: random.Random) -> Json:
    near_centre = [{"x": x, "y": y} for x in range(5, 10) for y in range(5, 10)]
    game: Json = {
        "rule": chance.choice(["freestyle", "renju"]),
        "moves": chance.sample(near_centre, 3),
    }
    levels = [chance.randint(2, 5), chance.randint(2, 5)]
    while (ply := len(game["moves"])) < MOST_PLIES:
        player = {"level": levels[ply % 2], "seed": chance.getrandbits(30), "grids": False}
        if not (move := server.ask("move", game | player)["move"]):
            break
        game["moves"].append({"x": move["x"], "y": move["y"]})
    return game


def mirrored(game: Json) -> Json:
    return game | {"moves": [move | {"x": SIZE - 1 - move["x"]} for move in game["moves"]]}


def is_off_the_graph(before: Json, move: Json) -> bool:
    fall: float = before["black_win_rate"] - move["black_win_rate"]
    return bool(abs(move["loss"] - max(fall if move["player"] == "black" else -fall, 0)) > 0.001)


def check(server: Server, game: Json, arguments: argparse.Namespace) -> Counter[str]:
    request = game | {"nodes": arguments.nodes, "from_ply": FIRST_JUDGED}
    before = server.nodes_searched()
    review = server.ask("review", request)
    nodes = server.nodes_searched() - before
    moves, mirror = review["moves"], server.ask("review", mirrored(request))["moves"]
    judged = range(FIRST_JUDGED - 1, len(moves))
    blamed = [i for i in judged if moves[i]["judgement"] in BLAME]
    counts = Counter(
        {
            "judged": len(judged),
            "nodes": nodes,
            "milliseconds": round(review["time"]["used_ms"]),
            "off the graph": sum(is_off_the_graph(moves[i - 1], moves[i]) for i in judged),
            "changed by a mirror": sum(
                moves[i]["judgement"] != mirror[i]["judgement"] for i in judged
            ),
            "blamed": len(blamed),
        }
    )
    if blamed and not arguments.quick:
        longer = server.ask("review", request | {"nodes": LONGER * arguments.nodes})["moves"]
        counts["upheld"] = sum(longer[i]["judgement"] in BLAME for i in blamed)
    return counts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--nodes", type=int, default=100000)
    parser.add_argument("--quick", action="store_true", help="leave out the longer review")
    parser.add_argument("--reviewer", type=Path, default=PROGRAM, help="another gomokud")


def run(arguments: argparse.Namespace) -> None:
    chance = random.Random(arguments.seed)
    totals: Counter[str] = Counter()
    with (
        Server() as players,
        Server("--max-review-nodes", "1e12", program=arguments.reviewer) as reviewer,
    ):
        for done in range(1, arguments.games + 1):
            totals.update(check(reviewer, weak_game(players, chance), arguments))
            print(f"{done} games: {dict(totals)}", flush=True)
