"""How many known wins /v1/move proves in time, and how long /v1/solve usually takes."""

import argparse
import statistics
from collections import Counter
from pathlib import Path

from games import (
    KNOWN_WINS,
    known_wins,
    moves_of,
)
from harness import Server


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--wins", type=Path, default=KNOWN_WINS)
    parser.add_argument("--time-ms", type=int, default=500)


def run(arguments: argparse.Namespace) -> None:
    requests = known_wins(arguments.wins)
    with Server() as server:
        replies = [
            server.ask("move", {**request, "time_ms": arguments.time_ms}) for request in requests
        ]
        proven = [reply for reply in replies if (reply["mate"] or 0) > 0]
        median = statistics.median(reply["time"]["used_ms"] for reply in proven)
        print(f"/v1/move proves {len(proven)} of {len(replies)}; median {median:.1f} ms")

        limits = {"mode": "vct", "time_ms": arguments.time_ms}
        results = Counter(
            server.ask("solve", {**request, **limits})["result"] for request in requests
        )
        print(f"/v1/solve by threes: {dict(results)}")

        # The games that led to those wins, and the wins' own lines, give ordinary positions.
        times: dict[str, list[float]] = {"win": [], "none": [], "unknown": []}
        for request, reply in zip(requests, replies, strict=True):
            moves = moves_of(request) + [p["name"] for p in reply["lines"][0]["pv"]]
            for count in range(10, len(moves) - 4):
                solved = server.ask("solve", {"moves": moves[:count]})
                times[solved["result"]].append(solved["time"]["used_ms"])
        for result, used in times.items():
            if used:
                print(
                    f"vcf {result}: {len(used)} positions, median {statistics.median(used):.2f} ms"
                )
