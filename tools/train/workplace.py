"""The training loop's folder: its frozen programs, its state and log, and its processes."""

import ctypes
import fcntl
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
PR_SET_PDEATHSIG = 1
LOCK_PATIENCE_SECONDS = 10
Command = Sequence[str | int | float | Path]


@dataclass
class Verdict:
    round: int
    core_hours: float
    elo: float  # of the candidate, above the network that the loop began with
    margin: float
    promoted: bool


@dataclass
class State:
    # It names the games too, so that those of several machines can share a folder.
    seed: int = field(default_factory=lambda: random.randrange(10**9))
    round: int = 1
    step: int = 0
    best: int = 0  # the round whose candidate is the best so far
    best_elo: float = 0
    core_hours: float = 0
    verdicts: list[Verdict] = field(default_factory=list)


def write_whole(path: Path, content: bytes) -> None:
    """A kill leaves the old content or the new."""
    unfinished = path.with_name(path.name + ".part")
    with unfinished.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(path)


def follow_the_loop(loop_id: int) -> None:
    """Runs in each child, so that it yields to other work and dies with the loop."""
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != loop_id:  # the loop died too soon for that signal to be sent
        os._exit(1)
    os.nice(19)


def children_hours() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) / 3600


class Workplace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.frozen, self.games = self.folder / "frozen", self.folder / "games"
        self.games.mkdir(parents=True, exist_ok=True)
        self.log_file = (self.folder / "log.txt").open("a")
        self.lock()
        self.freeze()
        self.state = self.load()

    def lock(self) -> None:
        """The children of a killed loop hold the lock too, and take a moment to die."""
        give_up = time.monotonic() + LOCK_PATIENCE_SECONDS
        while time.monotonic() < give_up:
            try:
                fcntl.flock(self.log_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            except BlockingIOError:
                time.sleep(0.05)
        raise SystemExit(f"a loop is already running in {self.folder}")

    def freeze(self) -> None:
        if self.frozen.exists():
            return
        programs = [BUILD / "selfplay", BUILD / "libtrainer.so"]
        if not all(program.exists() for program in programs):
            raise SystemExit(f"{BUILD} lacks the training programs; run `make tools` first")
        unfinished = self.folder / "frozen.part"
        for place, files in (
            ("build", programs),
            ("tools/train", Path(__file__).parent.glob("*.py")),
        ):
            (unfinished / place).mkdir(parents=True, exist_ok=True)
            for file in files:
                shutil.copy(file, unfinished / place)
        unfinished.rename(self.frozen)

    def load(self) -> State:
        if (self.folder / "state.json").exists():
            saved = json.loads((self.folder / "state.json").read_text())
            return State(**saved | {"verdicts": [Verdict(**row) for row in saved["verdicts"]]})
        (self.folder / "players").mkdir(exist_ok=True)
        write_whole(self.network(0), (ROOT / "engine/nnue/network.bin").read_bytes())
        write_whole(self.tuning(0), (ROOT / "engine/search/network_tuning.inc").read_bytes())
        self.state = State()
        self.save()
        return self.state

    def save(self) -> None:
        write_whole(self.folder / "state.json", json.dumps(asdict(self.state), indent=1).encode())

    def network(self, round_number: int) -> Path:
        return self.folder / f"players/{round_number}.bin"

    def tuning(self, round_number: int) -> Path:
        return self.folder / f"players/{round_number}.inc"

    def log(self, message: str) -> None:
        progress = f"round {self.state.round}, {self.state.core_hours:.2f} core-hours"
        line = f"{time.strftime('%F %T')} {progress}: {message}"
        print(line, file=self.log_file, flush=True)
        print(line, flush=True)

    def start(self, command: Command, output: IO[str]) -> "subprocess.Popen[bytes]":
        environment = {**os.environ, "BUILD": "build"}  # the frozen one
        return subprocess.Popen(
            list(map(str, command)),
            stdout=output,
            stderr=self.log_file,
            env=environment,
            preexec_fn=partial(follow_the_loop, os.getpid()),
        )

    def run(self, command: Command, output: IO[str] | None = None, filler: Command = ()) -> None:
        """`filler` uses the spare cores until the command is done."""
        before = children_hours()
        processes = [self.start(command, output or self.log_file)]
        if filler:
            processes.append(self.start(filler, self.log_file))
        try:
            paused = False
            while processes[0].poll() is None:
                if paused != (self.folder / "paused").exists():
                    paused = not paused
                    for process in processes:
                        process.send_signal(signal.SIGSTOP if paused else signal.SIGCONT)
                    self.log("paused" if paused else "resumed")
                time.sleep(0.05)
        finally:
            for process in processes:
                process.kill()
                process.wait()
            self.state.core_hours += children_hours() - before
            self.save()
        if processes[0].returncode:
            raise SystemExit(f"a step failed; {self.log_file.name} has the cause")
