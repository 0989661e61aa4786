"""Times a command of `gomokud`, and watches its memory."""

import os
import subprocess
import time
from pathlib import Path

from harness import PROGRAM, memory_mib


def measure_command(*arguments: str | Path, output: Path = Path(os.devnull)) -> tuple[float, float]:
    """Seconds, and peak memory in MiB."""
    with output.open("wb") as sink:
        started = time.perf_counter()
        process = subprocess.Popen([PROGRAM, *arguments], stdout=sink)
        # The kernel's own figure for a child would include this process's memory before the exec.
        peak = 0.0
        while process.poll() is None:
            peak = memory_mib(process.pid, "VmHWM") or peak
            time.sleep(0.01)
    if process.returncode:
        raise RuntimeError(f"gomokud {arguments[0]} exited with {process.returncode}")
    return time.perf_counter() - started, peak
