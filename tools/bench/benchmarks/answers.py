"""Holds /v1/move's proofs, lines and rates to each other, on positions from self-play games."""

import argparse
import random
import statistics
from concurrent.futures import ThreadPoolExecutor

from games import (
    DECISIVE,
    Game,
    add_games_argument,
    read_games,
)
from harness import Json, Server

FAR_OFF = 0.15  # in win rate


class Checker:
    def __init__(self, server: Server, nodes: int) -> None:
        self.server, self.nodes = server, nodes

    def move(self, position: Json, **options: object) -> Json:
        return self.server.ask("move", {"nodes": self.nodes, "grids": False} | position | options)

    def runs_to_the_five(self, position: Json, line: Json) -> bool:
        end = self.move(position, then=line["pv"], engine="fs05")
        winner = "black_won" if line["black_win_rate"] else "white_won"
        return bool(end["status"] == winner and len(line["pv"]) <= abs(line["mate"]))

    def faults(self, position: Json) -> Json:
        """Each is true for a fault, and None where it does not apply."""
        plain, ranked = self.move(position), self.move(position, multipv=5)
        rates = [line["win_rate"] for line in ranked["lines"]]
        proofs = [line for line in plain["lines"] + ranked["lines"] if line["mate"]]
        proven = [reply for reply in (plain, ranked) if reply["search"]["stopped_by"] == "proven"]
        # The tightest limit under which the plain search still has its proof.
        tight = {"nodes": plain["search"]["nodes"]}
        wins = (plain["mate"] or 0) > 0 and self.move(position | tight)["mate"]
        return {
            "mate": plain["mate"],
            "proven without a mate": any(not reply["mate"] for reply in proven) if proven else None,
            "a mate's line stops short": (
                any(not self.runs_to_the_five(position, line) for line in proofs)
                if proofs
                else None
            ),
            "lines out of order": rates != sorted(rates, reverse=True),
            "variety loses the proof": (
                not self.move(position | tight, variety=0.3, seed=1)["mate"] if wins else None
            ),
            "level 1 rates a proven win below a half": (
                self.move(position, level=1, seed=1)["win_rate"] < 0.5 if wins else None
            ),
        }

    def is_forced(self, position: Json) -> bool:
        reply = self.move(position, nodes=1)
        passed = self.move(position, then=["pass"], nodes=1)
        return bool(reply["mate"] is None and passed["mate"] == 1)

    def forced_rate_error(self, position: Json) -> float:
        reply = self.move(position)
        after = self.move(position, then=[reply["move"]])
        return float(abs(reply["win_rate"] - (1 - after["win_rate"])))


def draw_positions(games: list[Game], count: int) -> list[Json]:
    """Half are from just before a game's winner saw the win, where the long wins are."""
    chance = random.Random(1)
    near: list[Json] = []
    anywhere: list[Json] = []
    for game in games:
        seen = [ply for ply, score in enumerate(game.scores) if abs(score or 0) > DECISIVE]
        near += [game.position(max(seen[0] - back, 4)) for back in (0, 1, 2) if seen]
        anywhere += [game.position(ply) for ply in range(4, min(len(game.moves), 80))]
    return chance.sample(near, count // 2) + chance.sample(anywhere, count - count // 2)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_games_argument(parser)
    parser.add_argument("--positions", type=int, default=600)
    parser.add_argument("--nodes", type=int, default=200000)
    parser.add_argument("--hash-mb", default="32")


def run(arguments: argparse.Namespace) -> None:
    positions = draw_positions(read_games(arguments.games), arguments.positions)
    with Server("--hash-mb", arguments.hash_mb) as server, ThreadPoolExecutor(2) as pool:
        checker = Checker(server, arguments.nodes)
        results = list(pool.map(checker.faults, positions))
        errors = list(pool.map(checker.forced_rate_error, filter(checker.is_forced, positions)))
    mates = [abs(mate) for result in results if (mate := result.pop("mate"))]
    long_wins = sum(mate > 20 for mate in mates)
    print(f"{len(positions)} positions; {len(mates)} proofs, {long_wins} of over 20 plies")
    for fault in results[0]:
        found = [result[fault] for result in results if result[fault] is not None]
        print(f"{fault}: {sum(found)} of {len(found)}")
    print(
        f"forced moves rated over {FAR_OFF} away from the position after: "
        f"{sum(error > FAR_OFF for error in errors)} of {len(errors)}; "
        f"mean {statistics.fmean(errors):.3f}, worst {max(errors):.3f}"
    )
