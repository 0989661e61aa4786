"""Whether a review's accuracy follows the players' strength, and shows losers where they lost."""

import argparse
import json
import random
import statistics
import subprocess
from pathlib import Path

from harness import PROGRAM, Json, Server

BLAME = {"mistake", "blunder", "missed_win"}
MOST_PLIES = 120
LEVEL_NODES = 5000  # more than level 9 uses, and less than the rates would
WINNERS = {"B": "black", "W": "white"}


def level_games(server: Server, level: float, count: int, chance: random.Random) -> list[Json]:
    """Freestyle, from the empty board. A level often repeats a game, which then counts once."""
    games: dict[str, Json] = {}
    while len(games) < count:
        moves: list[str] = []
        while len(moves) < MOST_PLIES:
            player = {"level": level, "seed": chance.getrandbits(30), "nodes": LEVEL_NODES}
            reply = server.ask("move", {"moves": moves, "grids": False, **player})
            if not reply["move"]:
                break
            moves.append(reply["move"]["name"])
        games[reply["position_key"]] = {"moves": moves}
    return list(games.values())


def people_games(folder: Path, count: int, chance: random.Random) -> list[tuple[Json, str]]:
    """Games of renju that were not drawn, each with its winner."""
    paths = sorted(folder.rglob("[!.]*.sgf"))
    games = []
    for path in chance.sample(paths, len(paths)):
        sgf = subprocess.run(
            [PROGRAM, "convert", path, "--to", "sgf"], capture_output=True, text=True, check=False
        ).stdout
        if winner := WINNERS.get(sgf.partition("RE[")[2][:1]):
            games.append(({"record": sgf, "rule": "renju"}, winner))
        if len(games) == count:
            break
    return games


def loser_is_blamed(review: Json) -> bool:
    return any(
        move["judgement"] in BLAME and not review["status"].startswith(move["player"])
        for move in review["moves"]
    )


def describe_level(reviews: list[Json]) -> str:
    accuracy = statistics.fmean(
        review["summary"][colour]["accuracy"] for review in reviews for colour in WINNERS.values()
    )
    won = [review for review in reviews if review["status"].endswith("_won")]
    return f"accuracy {accuracy:.1f}; {sum(map(loser_is_blamed, won))} of {len(won)} losers blamed"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--levels", type=float, nargs="*", default=[1, 3, 5, 8])
    parser.add_argument("--games", type=int, default=20, help="at each level")
    parser.add_argument("--people", type=Path, help="a folder of SGF files of renju games")
    parser.add_argument("--people-games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--reviewer", type=Path, default=PROGRAM, help="another gomokud")
    parser.add_argument("--keep", type=Path, help="a file to append the reviews to")


def run(arguments: argparse.Namespace) -> None:
    with Server() as players, Server(program=arguments.reviewer) as reviewer:

        def review_all(name: str, games: list[Json]) -> list[Json]:
            before = reviewer.nodes_searched()
            replies = (reviewer.post("/v1/review", game | {"id": name}) for game in games)
            reviews: list[Json] = [reply.json for reply in replies]
            print(f"{name}: {(reviewer.nodes_searched() - before) / len(games):.0f} nodes a game")
            if arguments.keep:
                with arguments.keep.open("a") as file:
                    file.writelines(json.dumps(review) + "\n" for review in reviews)
            return reviews

        for level in arguments.levels:
            chance = random.Random(f"{arguments.seed} {level}")
            games = level_games(players, level, arguments.games, chance)
            print(" ", describe_level(review_all(f"level {level:g}", games)), flush=True)
        if arguments.people:
            chance = random.Random(arguments.seed)
            played = people_games(arguments.people, arguments.people_games, chance)
            reviews = review_all("people", [game for game, _ in played])
            leads = [
                2 * summary[winner]["accuracy"]
                > summary["black"]["accuracy"] + summary["white"]["accuracy"]
                for review, (_, winner) in zip(reviews, played, strict=True)
                if (summary := review.get("summary"))
            ]
            print(f"  the winner has the higher accuracy in {sum(leads)} of {len(leads)} games")
