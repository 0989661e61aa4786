"""How often each level solves the puzzles of each difficulty, from games between levels."""

import argparse
import json
import random
import subprocess
from collections import defaultdict
from statistics import mean

from harness import PROGRAM, Json

LEVELS = range(11)
RULES = ["freestyle", "renju", "standard"]
MOST_PLIES, NODES_FOR_ALL_WINS = 80, 100000


def batch(requests: list[Json]) -> list[Json]:
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    replies = subprocess.check_output([PROGRAM, "batch"], input=lines, text=True)
    return [json.loads(line) for line in replies.splitlines()]


def play_games(count: int, chance: random.Random) -> list[Json]:
    near_centre = [f"{column}{row}" for column in "fghij" for row in range(6, 11)]
    games: list[Json] = [
        {"rule": chance.choice(RULES), "moves": chance.sample(near_centre, 3)} for _ in range(count)
    ]
    going = [(game, [chance.randint(2, 6), chance.randint(2, 6)]) for game in games]
    for ply in range(3, MOST_PLIES):
        player = {"seed": chance.getrandbits(30), "nodes": 200, "grids": False}
        replies = batch([game | player | {"level": levels[ply % 2]} for game, levels in going])
        for (game, _), reply in zip(going, replies, strict=True):
            game["moves"] += [reply["move"]["name"]] if reply["move"] else []
        going = [pair for pair in going if len(pair[0]["moves"]) > ply]
    return games


def solutions(puzzle: Json) -> set[str]:
    """The first moves that win as soon."""
    if puzzle["unique"]:
        return {puzzle["move"]["name"]}
    request = puzzle["position"] | {"op": "solve", "all": True, "nodes": NODES_FOR_ALL_WINS}
    return {win["move"]["name"] for win in [puzzle, *batch([request])[0]["winning_moves"]]}


def solved_shares(puzzle: Json, seeds: list[int]) -> list[float]:
    """For each level."""
    position = {key: puzzle["position"][key] for key in ("size", "rule", "to_play", "board")}
    tries = [{"level": level, "seed": seed, "grids": False} for level in LEVELS for seed in seeds]
    right = solutions(puzzle)
    solved = [reply["move"]["name"] in right for reply in batch([position | one for one in tries])]
    return [mean(solved[level * len(seeds) :][: len(seeds)]) for level in LEVELS]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--nodes", type=int, default=20000, help="for each move of a review")
    parser.add_argument("--tries", type=int, default=6, help="of each level at each puzzle")
    parser.add_argument("--most", type=int, default=100, help="puzzles of one difficulty")


def run(arguments: argparse.Namespace) -> None:
    chance = random.Random(arguments.seed)
    review = {"op": "review", "nodes": arguments.nodes}
    reviews = batch([game | review for game in play_games(arguments.games, chance)])
    by_difficulty: dict[int, dict[str, Json]] = defaultdict(dict)
    for puzzle in (puzzle for reply in reviews for puzzle in reply["puzzles"]):
        by_difficulty[puzzle["difficulty"]][puzzle["position_key"]] = puzzle
    print("| difficulty | puzzles | level", " | ".join(map(str, LEVELS)), "|")
    print("| --- " * (2 + len(LEVELS)) + "|")
    for difficulty, found in sorted(by_difficulty.items()):
        drawn = chance.sample(list(found.values()), min(len(found), arguments.most))
        shares = [
            solved_shares(puzzle, [chance.getrandbits(30) for _ in range(arguments.tries)])
            for puzzle in drawn
        ]
        percents = (f"{100 * mean(column):.0f}" for column in zip(*shares, strict=True))
        print(f"| {difficulty} | {len(drawn)} |", " | ".join(percents), "|", flush=True)
