#!/usr/bin/env python3
"""Plays, trains, tunes, matches the candidate against the best so far, promotes it or not, and
goes on until its budget is spent. Run it again to resume. It pauses while the folder holds a file
named `paused`."""

import argparse
import io
import math
import os
import statistics
import sys
import tempfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure
from workplace import Command, Verdict, Workplace, write_whole

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "match"))
from elo import elo, elo_interval, standard_error  # noqa: E402


class Variant(NamedTuple):
    rule: str
    size: int
    share: float  # of the games

    def __str__(self) -> str:
        return f"{self.rule}-{self.size}"


VARIANTS = [
    Variant("freestyle", 15, 0.488),
    Variant("renju", 15, 0.24),
    Variant("freestyle", 20, 0.10),
    Variant("standard", 15, 0.07),
    Variant("caro", 15, 0.03),
    Variant("caro6", 15, 0.03),
    # Each small board has its own edge effects, and its games are short.
    *(Variant("freestyle", size, 0.006) for size in range(5, 12)),
]
TUNED_VARIANT = VARIANTS[0]
# In standard errors: a candidate's least lead overall, and its greatest lag in any one variant.
LEAST_LEAD, MOST_LAG = 0.5, 2.5
LEAST_VARIANCE = 0.03  # higher than a match's, since a rare variant has few pairs to judge it by


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--core-hours", type=float, required=True, help="for all its runs together")
    parser.add_argument("--rounds", type=int, default=math.inf, help="or stop after this round")
    parser.add_argument("--games", type=int, default=300000, help="of self-play in each round")
    parser.add_argument("--nodes", type=int, default=800, help="a move, in those")
    parser.add_argument("--examples", type=float, default=50e6, help="to train on in each round")
    parser.add_argument("--tune-games", type=int, default=3000, help="in each round")
    parser.add_argument("--tune-ms", type=int, default=10, help="a move, in those")
    parser.add_argument("--match-games", type=int, default=2400, help="in each round")
    parser.add_argument("--match-ms", type=int, default=3, help="a move, in those")
    parser.add_argument(
        "--window-mb", type=float, default=1500, help="of the newest games, to draw them from"
    )
    parser.add_argument("--cores", type=int, default=len(os.sched_getaffinity(0)))
    return parser.parse_args()


def deserves_promotion(pairs_by_variant: list[list[float]]) -> bool:
    def lead(pairs: list[float]) -> float:
        return (statistics.fmean(pairs) - 0.5) / standard_error(pairs, LEAST_VARIANCE)

    return (
        lead(sum(pairs_by_variant, [])) >= LEAST_LEAD
        and min(map(lead, pairs_by_variant)) > -MOST_LAG
    )


class Loop:
    """Any step may be run again after a kill: selfplay resumes, and training starts over."""

    def __init__(self, place: Workplace, arguments: argparse.Namespace) -> None:
        self.place, self.state, self.arguments = place, place.state, arguments
        self.steps: list[Callable[[], None]] = [partial(self.play, variant) for variant in VARIANTS]
        self.steps += [self.train, self.tune, self.judge]

    def selfplay(
        self, mode: str, name: str, variant: Variant, games: float, player: int
    ) -> Command:
        file = self.place.games / f"{self.state.seed}-{self.state.round:03}-{name}-{variant}.games"
        return [
            self.place.frozen / "build/selfplay",
            *(
                mode,
                file,
                2 * math.ceil(games / 2),
                variant.rule,
                variant.size,
                self.arguments.nodes,
            ),
            zlib.crc32(file.name.encode()) % 10**9,
            *("--network", self.place.network(player), "--tuning", self.place.tuning(player)),
            *("--threads", self.arguments.cores),
        ]

    def output_of(self, command: Command) -> str:
        with tempfile.TemporaryFile("w+") as output:
            self.place.run(command, output)
            output.seek(0)
            return output.read()

    def play(self, variant: Variant) -> None:
        self.place.log(f"playing {variant}")
        games = self.arguments.games * variant.share
        self.place.run(self.selfplay("games", "play", variant, games, self.state.best))

    def tune(self) -> None:
        """For the candidate's network, from the best player's numbers."""
        place, state, arguments = self.place, self.state, self.arguments
        place.log("tuning")
        command = self.selfplay("tune", "tune", TUNED_VARIANT, arguments.tune_games, state.best)
        tuned = self.output_of(
            [*command, "--network", place.network(state.round), "--cpu-ms", arguments.tune_ms]
        )
        write_whole(place.tuning(state.round), tuned.encode())

    def newest_games(self) -> list[Path]:
        chosen, room = [], self.arguments.window_mb * 2**20
        for path in sorted(self.place.games.glob("*.games"), key=os.path.getmtime, reverse=True):
            if room > 0:
                chosen.append(path)
            room -= path.stat().st_size
        return chosen

    def train(self) -> None:
        place, state, spare_cores = self.place, self.state, self.arguments.cores - 1
        place.log("training")
        trainer: Command = [
            *(sys.executable, "-B", place.frozen / "tools/train/train.py"),
            *(place.network(state.best), place.network(state.round), *self.newest_games()),
            *("--examples", self.arguments.examples, "--seed", state.round),
        ]
        filler = self.selfplay("games", "spare", TUNED_VARIANT, 10**6, state.best)
        place.run(trainer, filler=[*filler, "--threads", spare_cores] if spare_cores else ())

    def match(self, variant: Variant) -> list[float]:
        place, state = self.place, self.state
        command = self.selfplay(
            "match", "match", variant, self.arguments.match_games * variant.share, state.round
        )
        rival: Command = [
            *("--rival-network", place.network(state.best)),
            *("--rival-tuning", place.tuning(state.best)),
            *("--cpu-ms", self.arguments.match_ms),
        ]
        pairs = list(map(float, self.output_of([*command, *rival]).split()))
        place.log(f"{variant}: {statistics.fmean(pairs):.1%} of {2 * len(pairs)} games")
        return pairs

    def judge(self) -> None:
        state = self.state
        pairs_by_variant = [self.match(variant) for variant in VARIANTS]
        pairs: list[float] = sum(pairs_by_variant, [])
        gain, promoted = elo(statistics.fmean(pairs)), deserves_promotion(pairs_by_variant)
        margin = elo_interval(pairs)[1] - gain
        outcome = "promoted" if promoted else "rejected"
        self.place.log(f"Elo {gain:+.0f} ± {margin:.0f} against round {state.best}: {outcome}")
        state.verdicts.append(
            Verdict(state.round, state.core_hours, state.best_elo + gain, margin, promoted)
        )
        if promoted:
            state.best, state.best_elo = state.round, state.best_elo + gain

    def run(self) -> None:
        state = self.state
        plot(state.verdicts, self.place.folder / "elo.png")
        while state.core_hours < self.arguments.core_hours and state.round <= self.arguments.rounds:
            self.steps[state.step]()
            state.step = (state.step + 1) % len(self.steps)
            state.round += state.step == 0
            self.place.save()
            if state.step == 0:
                plot(state.verdicts, self.place.folder / "elo.png")
        self.place.log(f"done; the best are players/{state.best}.bin and players/{state.best}.inc")


def plot(verdicts: list[Verdict], path: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.add_subplot(xlabel="core-hours", ylabel="Elo above the first network")
    best = [
        (0.0, 0.0),
        *((verdict.core_hours, verdict.elo) for verdict in verdicts if verdict.promoted),
    ]
    axes.step(*zip(*best, strict=True), where="post", label="best so far")
    hours, elos, margins = (
        [getattr(verdict, name) for verdict in verdicts] for name in ("core_hours", "elo", "margin")
    )
    axes.errorbar(hours, elos, margins, fmt="o", label="candidates, with 95% intervals")
    axes.legend()
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    write_whole(path, picture.getvalue())


def main() -> None:
    arguments = parse_arguments()
    try:
        Loop(Workplace(arguments.folder), arguments).run()
    except KeyboardInterrupt:
        raise SystemExit("stopped; run the same command to resume") from None
    except OSError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
