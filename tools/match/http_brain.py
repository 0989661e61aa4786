#!/usr/bin/env python3
"""Plays the Gomocup protocol by asking /v1/move, so that match.py can measure the service itself.
INFO port names a server on loopback; INFO fresh 1 keeps off its shared table."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "tests/blackbox"))
from harness import Client  # noqa: E402

RULES = {0: "freestyle", 1: "standard", 4: "renju"}
PIPE_RESERVE_MS = 2


def read_stones(lines: Iterator[str]) -> list[dict[str, int]]:
    """The runner lists them in the order of play."""
    stones = []
    while (line := next(lines).strip()) != "DONE":
        x, y, _ = map(int, line.split(","))
        stones.append({"x": x, "y": y})
    return stones


def main() -> None:
    info: dict[str, str] = {}
    moves: list[dict[str, int]] = []
    size = 0
    for line in sys.stdin:
        command, _, argument = line.strip().partition(" ")
        if command == "INFO":
            key, _, info_value = argument.partition(" ")
            info[key] = info_value
        elif command == "ABOUT":
            print('name="gomokud over HTTP"', flush=True)
        elif command == "START":
            size, moves = int(argument), []
            print("OK", flush=True)
        elif command == "END":
            return
        elif command == "BOARD":
            moves = read_stones(sys.stdin)
        elif command == "TURN":
            moves.append(dict(zip("xy", map(int, argument.split(",")), strict=True)))
        if command in ("BEGIN", "BOARD", "TURN"):
            request = {
                "size": size,
                "rule": RULES[int(info.get("rule", 0))],
                "moves": moves,
                "time_ms": int(info["timeout_turn"]) - PIPE_RESERVE_MS,
                "fresh": True if info.get("fresh") == "1" else None,
            }
            moves.append(Client(int(info["port"])).ask("move", request)["move"])
            print(f"{moves[-1]['x']},{moves[-1]['y']}", flush=True)


if __name__ == "__main__":
    main()
