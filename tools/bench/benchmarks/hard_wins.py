"""The nodes and the time to a proof, on the suite of hard wins."""

import argparse
import statistics
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from games import WITHOUT_BOOKS
from harness import PROGRAM, Json, Server, cases

SUITE = Path(__file__).resolve().parents[1] / "hard-wins.jsonl"
MOST_NODES_PER_MS = 20_000
METHODS: dict[str, tuple[str, Json]] = {
    "move": ("move", {"grids": False}),
    "any": ("solve", {"mode": "any"}),
    "vct": ("solve", {"mode": "vct"}),
}


class Attempt(NamedTuple):
    mate: int  # 0 without a proof
    nodes: int
    ms: float


class Rival(NamedTuple):
    name: str
    server: Server
    operation: str
    fields: Json

    def attempt(self, request: Json) -> Attempt:
        reply = self.server.ask(self.operation, request | self.fields, fresh=True)
        if (reply["mate"] or 0) < 0:
            raise RuntimeError(f"{self.name} claims that a won position is lost: {request}")
        return Attempt(reply["mate"] or 0, reply["search"]["nodes"], reply["time"]["used_ms"])


def start_rivals(arguments: argparse.Namespace, servers: ExitStack) -> list[Rival]:
    rivals = []
    for program in [*(build / "gomokud" for build in arguments.against), PROGRAM]:
        server = servers.enter_context(Server(program=program, env=WITHOUT_BOOKS))
        for method in arguments.methods:
            operation, fields = METHODS[method]
            for threads in arguments.threads:
                name = f"{program}, {method}" + (f", {threads} threads" if threads > 1 else "")
                more = {"threads": threads} if threads > 1 else {}
                rivals.append(Rival(name, server, operation, fields | more))
    return rivals


def summary(attempts: list[Attempt]) -> str:
    """An attempt that fails counts with all that it used."""
    nodes = statistics.geometric_mean(max(attempt.nodes, 1) for attempt in attempts)
    ms = statistics.geometric_mean(attempt.ms for attempt in attempts)
    unproven = sum(not attempt.mate for attempt in attempts)
    return f"{nodes:,.0f} nodes, {ms:.1f} ms, {unproven} of {len(attempts)} unproven"


def comparison(attempts: list[Attempt], baseline: list[Attempt]) -> str:
    pairs = list(zip(attempts, baseline, strict=True))
    ratio = statistics.geometric_mean(ours.ms / theirs.ms for ours, theirs in pairs)
    longer = [ours.mate - theirs.mate for ours, theirs in pairs if ours.mate and theirs.mate]
    plies = f", with proofs {statistics.mean(longer):+.1f} plies long" if longer else ""
    return f"; {ratio:.2f} of the first one's time{plies}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--suite", type=Path, default=SUITE)
    parser.add_argument(
        "--part", choices=("work", "report"), default="work", help="tune only on the first"
    )
    parser.add_argument("--count", type=int, help="only so many of its positions")
    parser.add_argument("--nodes", type=int, default=5_000_000, help="the limit of one attempt")
    parser.add_argument("--time-ms", type=int, help="instead of that limit")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=["move"])
    parser.add_argument("--threads", nargs="+", type=int, default=[1])
    parser.add_argument(
        "--against", nargs="+", type=Path, default=[], metavar="FOLDER", help="of other builds"
    )
    parser.add_argument("--each", action="store_true", help="print every position's attempts")


def run(arguments: argparse.Namespace) -> None:
    limit = {"nodes": arguments.nodes}
    if arguments.time_ms:
        # With no node limit at all, a search would go on to shorten its proof at length.
        limit = {"time_ms": arguments.time_ms, "nodes": arguments.time_ms * MOST_NODES_PER_MS}
    requests = [
        case["request"] for case in cases(arguments.suite) if case["part"] == arguments.part
    ]
    rows = []
    with ExitStack() as servers:
        rivals = start_rivals(arguments, servers)
        # The rivals take turns at each position, so that the machine's noise falls on all alike.
        for request in requests[: arguments.count]:
            rows.append([rival.attempt(request | limit) for rival in rivals])
            if arguments.each:
                print(*request.values(), *rows[-1], flush=True)
    columns = [list(column) for column in zip(*rows, strict=True)]
    for rival, attempts in zip(rivals, columns, strict=True):
        versus = "" if attempts is columns[0] else comparison(attempts, columns[0])
        print(f"{rival.name}: {summary(attempts)}{versus}")
