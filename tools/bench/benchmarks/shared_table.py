"""What the shared table adds to a repeated search, and whether mixed traffic can mislead anyone."""

import argparse
import json
import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from games import (
    known_wins,
    moves_of,
)
from harness import Json, Server

RULES = ["freestyle", "standard", "renju", "caro", "caro6"]
TIMINGS = ("time", "search")
CHECKING_NODES = 5_000_000


def measure_depth(server: Server, openings: list[str]) -> None:
    depths = []
    for moves in openings:
        before, long, after = (
            server.ask("move", {"moves": moves, "time_ms": ms}) for ms in (30, 1000, 30)
        )
        if long["search"]["stopped_by"] == "time":
            depths.append([reply["search"]["depth"] for reply in (before, long, after)])
    first, deep, again = map(statistics.fmean, zip(*depths, strict=True))
    print(
        f"{len(depths)} positions: depth {first:.1f} in 30 ms, {deep:.1f} in 1 s, "
        f"then {again:.1f} in 30 ms"
    )


def mixed_request(chance: random.Random, games: list[list[str]]) -> tuple[Json, Json]:
    """Names count rows from the bottom, so the stones go as x and y, to stay put on every size."""
    names = chance.choice(games)
    stones = [{"x": ord(name[0]) - ord("a"), "y": 15 - int(name[1:])} for name in names]
    position = {
        "moves": stones[: len(stones) - chance.randrange(3)],
        "rule": chance.choice(RULES),
        "size": chance.choice([15, 15, 16, 20]),
        "grids": False,
    }
    points = [{"x": chance.randrange(15), "y": chance.randrange(15)} for _ in range(60)]
    extras: list[Json] = [
        {},
        {},
        {"threads": 2},
        {"multipv": 4},
        {"allow": points[:9]},
        {"avoid": points},
        {"level": chance.randint(1, 10), "fresh": False},
    ]
    return position, {"time_ms": chance.choice([2, 10, 60]), **chance.choice(extras)}


def send(server: Server, number: int, request: Json) -> Json:
    """One client in ten leaves in mid-search. Some games are illegal under another rule."""
    if number % 10:
        reply: Json = server.post("/v1/move", request).json
        return reply
    connection = server.begin("POST", "/v1/move", request | {"time_ms": 5000})
    time.sleep(0.02)
    connection.close()
    return {}


def repeatable_replies(server: Server, games: list[list[str]]) -> list[Json]:
    limits: list[Json] = [{"nodes": 20000}, {"depth": 7}, {"level": 6, "seed": 1}]
    replies = [server.ask("move", {"moves": moves, **limit}) for moves in games for limit in limits]
    return [
        {key: reply["search"]["nodes"] if key in TIMINGS else reply[key] for key in reply}
        for reply in replies
    ]


def measure_traffic(server: Server, count: int) -> None:
    games = [moves_of(win) for win in known_wins() if win.get("size", 15) == 15][:12]
    before = repeatable_replies(server, games)
    chance = random.Random(1)
    traffic = [mixed_request(chance, games) for _ in range(count)]
    with ThreadPoolExecutor(6) as pool:
        replies = list(
            pool.map(lambda i: send(server, i, traffic[i][0] | traffic[i][1]), range(count))
        )
        same = sum(a == b for a, b in zip(before, repeatable_replies(server, games), strict=True))
    print(f"{same} of {len(before)} repeatable replies are the same after {count} mixed requests")
    claims = {
        (json.dumps(position | {"allow": [line["move"]]}), line["mate"] > 0)
        for (position, _), reply in zip(traffic, replies, strict=True)
        for line in reply.get("lines", [])[:1]
        if line["mate"]
    }
    verdicts = {"confirmed": 0, "unsettled": 0, "false": 0}
    for request, wins_it in sorted(claims):
        mate = server.ask("move", json.loads(request) | {"nodes": CHECKING_NODES})["mate"]
        if not mate:
            mate = mate_after(server, json.loads(request))
        verdicts[
            "unsettled" if not mate else "confirmed" if (mate > 0) == wins_it else "false"
        ] += 1
    print(f"distinct claims of a mate, by fresh searches: {verdicts}")


def mate_after(server: Server, request: Json) -> int:
    """A search that is allowed one move may stop early, so this searches the position after it."""
    moves = request["moves"] + request.pop("allow")
    reply = server.ask("move", request | {"moves": moves, "nodes": CHECKING_NODES, "multipv": 2})
    return -(reply["mate"] or 0)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--openings", type=Path, help="measure depth on the first 20, for 15x15")
    parser.add_argument("--traffic", type=int, default=0, help="send so many mixed requests")


def run(arguments: argparse.Namespace) -> None:
    if not arguments.openings and not arguments.traffic:
        raise SystemExit("give --openings or --traffic")
    with Server("--quiet") as server:
        if arguments.openings:
            measure_depth(server, arguments.openings.read_text("utf-8-sig").split()[:20])
        if arguments.traffic:
            measure_traffic(server, arguments.traffic)
