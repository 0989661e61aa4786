"""From starting the server to its first searched move; and its memory once idle again."""

import argparse
import statistics
import time

from harness import Server


def run(_arguments: argparse.Namespace) -> None:
    times = []
    for _ in range(20):
        started = time.perf_counter()
        with Server() as server:
            server.ask("move", {"moves": "h8i9j8", "nodes": 100})
            times.append((time.perf_counter() - started) * 1000)
    print(f"to the first move: median {statistics.median(times):.1f} ms, worst {max(times):.1f}")
    with Server() as server:
        fresh = server.resident_mib()
        for _ in range(3):
            server.ask("move", {"moves": "h8i9k7", "time_ms": 1000, "threads": 2})
        print(f"idle: {fresh:.1f} MiB at first, {server.resident_mib():.1f} after three searches")
