"""The server under load, on loopback: throughput, deadlines, fairness, a soak, and shutdowns."""

import argparse
import contextlib
import http.client
import json
import os
import random
import re
import signal
import socket
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from crowds import call, clients
from games import (
    QUIET_GAME,
    known_wins,
    moves_of,
)
from harness import Connection, Json, Server, bearer

GAMES = [moves_of(win) for win in known_wins()]
BATCH = (json.dumps({"moves": QUIET_GAME}) + "\n") * 5000


def opening() -> list[str]:
    return random.choice(GAMES)[: random.randint(4, 8)]


@contextlib.contextmanager
def server_with_names(*flags: str) -> Iterator[Server]:
    with tempfile.NamedTemporaryFile("w") as tokens:
        tokens.write("a a\nb b\nc c searches=8 cpu_ms_per_minute=5000\n")
        tokens.flush()
        with Server("--token-file", tokens.name, *flags) as server:
            yield server


def percentiles(times: list[float]) -> str:
    times = sorted(times)
    median, p99 = times[len(times) // 2], times[len(times) * 99 // 100]
    return f"{len(times)} requests, median {median:.1f} ms, p99 {p99:.1f}, worst {times[-1]:.1f}"


def throughput(seconds: int) -> None:
    """The server has one core, and wrk the other."""
    with (
        Server(prefix=("taskset", "-c", "0")) as server,
        tempfile.NamedTemporaryFile("w") as script,
    ):
        body = json.dumps({"engine": "fs05", "moves": "".join(GAMES[0])})
        script.write(f"wrk.method = 'POST'\nwrk.body = '{body}'\n")
        script.flush()
        rates = []
        for path, flags in (("/healthz", []), ("/v1/move", ["-s", script.name])):
            command = ["taskset", "-c", "1", "wrk", "-t1", "-c16", f"-d{seconds}s", *flags]
            report = subprocess.check_output(
                [*command, f"http://127.0.0.1:{server.port}{path}"], text=True
            )
            if "Non-2xx" in report or "Socket errors" in report:
                raise RuntimeError(report)
            rates.append(float(re.findall(r"Requests/sec:\s*(\S+)", report)[0]))
    health, grids = rates
    print(f"fs05 {grids:.0f} a second, /healthz {health:.0f}: ratio {grids / health:.2f}")


def deadlines(seconds: int) -> None:
    moves: list[float] = []
    checks: list[float] = []
    faults: list[bytes] = []

    def move(link: Connection) -> None:
        game = opening()
        status, body, took = call(link, "/v1/move", {"moves": game, "time_ms": 100})
        moves.append(took)
        if status != 200 or json.loads(body)["move"]["name"] in game:
            faults.append(body)

    def check(link: Connection) -> None:
        checks.append(call(link, "/healthz")[2])
        time.sleep(0.01)

    def long_search(link: Connection) -> None:
        call(link, "/v1/move", {"moves": QUIET_GAME, "time_ms": 10000})

    with (
        Server("--workers", "2") as server,
        contextlib.closing(server.connect()) as batch,
    ):
        batch.request("POST", "/v1/batch?grids=false", BATCH)
        with clients(server, (2, long_search), (16, move), (1, check)):
            time.sleep(seconds)
            assert batch.sock
            lines = batch.sock.recv(1 << 22).count(b'"index"')
    in_time = sum(took <= 120 for took in moves) / len(moves)
    print(f"100 ms moves: {percentiles(moves)}; {in_time:.2%} within 120 ms")
    print(f"failed or illegal: {len(faults)}; batch lines done meanwhile: {lines}")
    print(f"/healthz: {percentiles(checks)}")


def fairness(rounds: int) -> None:
    def cpu_ms(link: Connection, token: str = "a") -> float:
        request = {"moves": QUIET_GAME, "time_ms": 2000, "fresh": True}
        return float(json.loads(call(link, "/v1/move", request, token)[1])["search"]["cpu_ms"])

    def quick_move(link: Connection) -> None:
        call(link, "/v1/move", {"moves": opening(), "level": 5, "grids": False})

    with Server("--workers", "1") as server, clients(server, (12, quick_move)):
        got = [round(cpu_ms(server.connect())) for _ in range(rounds)]
    print(f"a 2 s search beside 12 clients of quick moves: {got} ms; an equal share is 154")

    many: list[float] = []
    with (
        server_with_names("--workers", "1") as server,
        clients(server, (30, lambda link: many.append(cpu_ms(link)))),
    ):
        one = sum(cpu_ms(server.connect(), "b") for _ in range(rounds))
    print(f"a client with one search: {one:.0f} ms; one with 30: {sum(many[: 30 * rounds]):.0f} ms")


def misbehave(port: int) -> None:
    """One bad, slow or vanishing client."""
    body = random.choice([BATCH, json.dumps({"moves": QUIET_GAME, "time_ms": 5000}), "h8 i9 j8 k7"])
    path = (
        "batch"
        if body is BATCH
        else "review"
        if body[0] == "h"
        else random.choice(["move", "solve"])
    )
    accept = random.choice(["*/*", "text/event-stream"])
    headers = (
        f"Host: a\r\nAuthorization: Bearer a\r\nAccept: {accept}\r\nContent-Length: {len(body)}\r\n"
    )
    whole = f"POST /v1/{path} HTTP/1.1\r\n{headers}\r\n{body}".encode()
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 10) as link:
        link.sendall(
            random.choice(
                [whole, whole, whole[: random.randrange(len(whole))], random.randbytes(300)]
            )
        )
        time.sleep(random.choice([0, 0.05, 0.5, 3]))


def soak(seconds: int) -> None:
    """A review has no deadline and yields to moves, so callers wait as long as the load lasts."""
    results: Counter[object] = Counter()
    longest_ms: dict[str, int] = {}

    def ask(link: Connection) -> None:
        path, body = random.choice(
            [("move", {"moves": opening(), "time_ms": 100, "threads": 2})] * 6
            + [
                ("move", {"moves": opening(), "engine": "fs05"}),
                ("move", {"moves": "h8h8"}),
                ("solve", {"moves": opening(), "mode": "vct", "time_ms": 50}),
            ]
            + [("review", {"moves": opening(), "nodes": 200}), ("batch", {"nodes": 200})]
        )
        try:
            status, reply, took = call(link, f"/v1/{path}", body, random.choice("abc"))
            json.loads(reply)
            longest_ms[path] = max(longest_ms.get(path, 0), round(took))
            results[status] += 1
            time.sleep(0.2 if status in (429, 503) else 0)
        except (OSError, http.client.HTTPException, ValueError) as error:
            results[repr(error)] += 1
            link.close()

    with server_with_names("--workers", "2", "--client-timeout-ms", "2000") as server:
        process = Path(f"/proc/{server.process.pid}")

        def state() -> str:
            return f"{int(server.resident_mib())} MiB, {len(os.listdir(process / 'fd'))} files"

        print("before:", state())
        with clients(server, (160, ask), (20, lambda _: misbehave(server.port)), timeout=seconds):
            for part in range(10):
                time.sleep(seconds / 10)
                server.process.send_signal(signal.SIGHUP)
                print(f"{part + 1}/10:", state(), flush=True)
        time.sleep(3)
        print("after:", state())
    print(f"replies {dict(results)}; exit status {server.process.returncode}")
    print("longest waits in ms:", longest_ms)
    print("standard error:", {*server.output().splitlines()[1:]})


def shutdown(rounds: int) -> None:
    """A request counts as accepted if it was sent before the signal."""
    results: Counter[object] = Counter()
    for _ in range(rounds):
        results.update(one_shutdown())
    print(dict(results))


def one_shutdown() -> list[object]:
    results: list[object] = []
    signalled = threading.Event()

    def ask(link: Connection) -> str:
        requests: list[tuple[str, Json]] = [
            ("move", {"time_ms": 20}),
            ("move", {"time_ms": 9000}),
            ("move", {"engine": "fs05"}),
            ("batch", {"time_ms": 9000}),
        ]
        path, body = random.choice(requests)
        accepted = False
        try:
            link.request(
                "POST",
                f"/v1/{path}",
                json.dumps({"moves": QUIET_GAME, **body}),
                bearer(random.choice("ab")),
            )
            accepted = not signalled.is_set()
            response = link.getresponse()
            json.loads(response.read())
            results.append(response.status)
            return ""
        except (OSError, http.client.HTTPException, ValueError):
            results.append(
                "ACCEPTED BUT UNANSWERED" if accepted else "turned away after the signal"
            )
            return "stop"

    with server_with_names("--grace-ms", "200") as server, clients(server, (12, ask)):
        time.sleep(random.uniform(0.02, 0.1))
        signalled.set()
        server.process.terminate()
        results.append(f"exit {server.process.wait(10)}")
    return results


# Each with its usual length.
SCENARIOS = {
    "throughput": (throughput, 5),
    "deadlines": (deadlines, 30),
    "fairness": (fairness, 5),
    "soak": (soak, 600),
    "shutdown": (shutdown, 200),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", choices=SCENARIOS)
    parser.add_argument(
        "length", type=int, nargs="?", help="seconds; for fairness and shutdown, rounds"
    )


def run(arguments: argparse.Namespace) -> None:
    scenario, length = SCENARIOS[arguments.scenario]
    scenario(arguments.length or length)
