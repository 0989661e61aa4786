"""The server's peak resident memory under greedy clients, on loopback."""

import argparse
import contextlib
import http.client
import json
import random
import time
from collections import Counter

from crowds import call, clients
from games import (
    QUIET_GAME,
)
from harness import Connection, Server

MANIFESTS = "--workers 2 --max-searches 32 --hash-mb 16 --max-connections 256 --max-upload-mb 128"
MIB = 1 << 20
LONG_ID = {"moves": QUIET_GAME, "id": "x" * 261000}
LONG_IDS = (json.dumps({**LONG_ID, "engine": "fs05"}) + "\n") * 64


def greedy_requests() -> list[tuple[str, bytes]]:
    """For every route, what is most costly to read, to search or to answer."""
    lasting = {**LONG_ID, "time_ms": 3000, "fresh": True}
    comment = "(;GM[4];B[hh]C[" + "\\]" * (7 * MIB) + "];W[ii])"
    players = "".join(f'<player id="{n}" name="a"/>' for n in range(400000))
    attributes = " ".join(f'a{n}=""' for n in range(1000000))
    requests: list[tuple[str, object]] = [
        ("move", {**lasting, "move_grid": True, "threads": 2}),
        ("move", {**LONG_ID, "nodes": 20000000}),
        ("move", {**LONG_ID, "engine": "fs05"}),
        ("move", {"moves": QUIET_GAME, "time_ms": 3000}),
        ("move", '{"allow":[' + "{}," * 85000 + "{}]}"),
        ("move", {"record": comment[: 8 * MIB], "nodes": 10}),
        ("solve", {**lasting, "mode": "any", "tree": True, "all": True}),
        ("opening", {"protocol": "soosyrv-8", "time_ms": 3000, "fresh": True}),
        ("review?nodes=10", comment),
        ("review", {**LONG_ID, "nodes": 3000000}),
        ("review", f"<database>{players}<game><move>h8</move></game></database>"),
        ("review", f"<database><game {attributes}/></database>"),
        ("batch", LONG_IDS),
        ("batch", ('{"allow":[' + "{}," * 85000 + "{}]}\n") * 8),
        ("batch?engine=fs05&size=22", "{}\n" * 100000),
        ("batch?format=record&op=review&nodes=10", comment * 2),
    ]
    return [
        (f"/v1/{path}", (body if isinstance(body, str) else json.dumps(body)).encode())
        for path, body in requests
    ]


def unread_batches(flags: list[str]) -> None:
    with Server(*flags) as server, contextlib.ExitStack() as stack:
        statuses: Counter[int] = Counter()
        for _ in range(8):
            link = stack.enter_context(contextlib.closing(server.connect()))
            link.request("POST", "/v1/batch", LONG_IDS)
            statuses[link.getresponse().status] += 1
        time.sleep(3)
        print(f"eight unread batches {dict(statuses)}: peak {server.peak_mib():.0f} MiB")


def worst_mix(flags: list[str], seconds: int) -> None:
    requests = greedy_requests()
    outcomes: Counter[object] = Counter()
    moves: Counter[object] = Counter()

    def hoard(link: Connection) -> None:
        headers = {
            "Accept": random.choice(
                ["*/*", "text/csv", "application/x-go-sgf", "text/event-stream"]
            )
            + ", */*;q=0.1",
            "Accept-Encoding": random.choice(["gzip", "identity"]),
        }
        try:
            link.request("POST", *random.choice(requests), headers)
            time.sleep(random.uniform(2, 8))
            if link.sock:
                link.sock.settimeout(0.1)
            outcomes[link.getresponse().status] += 1
        except (OSError, http.client.HTTPException) as error:
            outcomes[type(error).__name__] += 1
        link.close()

    def play(link: Connection) -> None:
        status, body, _ = call(link, "/v1/move", {"moves": QUIET_GAME, "time_ms": 100})
        moves[json.loads(body).get("code", status)] += 1
        time.sleep(0.1)

    with Server(*flags) as server:
        with clients(server, (1, play), (100, hoard)):
            time.sleep(seconds)
        print(f"the worst mix: peak {server.peak_mib():.0f} MiB; {dict(outcomes)}")
    print(f"moves meanwhile: {dict(moves)}; exit status {server.process.returncode}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--memory-mb", default="768", help="as in the manifests' 1 GiB container")
    parser.add_argument("--flags", default=MANIFESTS)
    parser.add_argument("--seconds", type=int, default=60)


def run(arguments: argparse.Namespace) -> None:
    flags = [*arguments.flags.split(), "--memory-mb", arguments.memory_mb]
    unread_batches(flags)
    worst_mix(flags, arguments.seconds)
