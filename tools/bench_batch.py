#!/usr/bin/env python3
"""gomokud batch: lines a second, peak memory, and the gain from a second worker."""

import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from loopback import PROGRAM, ROOT


def run(source: Path, output: str, *flags: str) -> tuple[float, int]:
    """Seconds, and peak memory in KiB."""
    with open(output, "wb") as sink:
        started = time.perf_counter()
        process = subprocess.Popen([PROGRAM, "batch", source, *flags], stdout=sink)
        # The kernel's own figure for a child would include this process's memory before the exec.
        peak = 0
        while process.poll() is None:
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = int(found[1]) if found else peak
            time.sleep(0.01)
    if process.returncode:
        raise RuntimeError(f"gomokud batch exited with {process.returncode}")
    return time.perf_counter() - started, peak


def main() -> None:
    cases = (ROOT / "tests/data/wins.jsonl").read_text().splitlines()
    games = [json.loads(case)["request"]["moves"] for case in cases]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "requests")
        for count in (100_000, 1_000_000):
            lines = "".join(json.dumps({"moves": moves}) + "\n" for moves in games)
            source.write_text(lines * (count // len(games)))
            seconds, peak = run(source, os.devnull, "--engine", "fs05", "--workers", "2")
            print(f"fs05, {count} lines: {count / seconds:.0f} a second, peak {peak} KiB")

        openings = ["".join(re.findall(r"[a-z]\d+", moves)[:8]) for moves in games]
        source.write_text("\n".join(openings * 4))
        best, outputs = {"1": float("inf"), "2": float("inf")}, set()
        for workers in "1212":
            flags = ("--format", "moves", "--nodes", "20000", "--workers", workers)
            best[workers] = min(best[workers], run(source, f"{folder}/out", *flags)[0])
            outputs.add(
                re.sub(
                    r'"(used_ms|queued_ms|cpu_ms|nps)":[\d.]+', "", Path(folder, "out").read_text()
                )
            )
        print(f"two workers are {best['1'] / best['2']:.2f} times as fast as one")
        print("outputs are", "identical" if len(outputs) == 1 else "DIFFERENT")


if __name__ == "__main__":
    main()
