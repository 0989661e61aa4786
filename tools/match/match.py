#!/usr/bin/env python3
"""Plays two Gomocup engines over paired openings with c-gomoku-cli; reports the first's score."""

import argparse
import itertools
import os
import re
import shlex
import signal
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from elo import SPRT_BOUND, elo, elo_interval, log_likelihood_ratio, pair_scores

RULES = {"freestyle": 0, "standard": 1, "renju": 4}
ATTEMPTS = 4  # at a game in which an engine fails to start


@dataclass
class Game:
    number: int
    score: float  # of the first engine
    ending: str
    move_ms: tuple[list[int], list[int]]  # of the first engine, and of the second

    @property
    def pair(self) -> int:
        return (self.number - 1) // 2

    @property
    def has_started(self) -> bool:
        return any(self.move_ms)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    engine = "path, and c-gomoku-cli engine options: 'build/pbrain-gomokud option.level=3'"
    parser.add_argument("first", help=engine)
    parser.add_argument("second", help="the same, for the opponent")
    parser.add_argument("--cli", default=os.environ.get("GOMOKU_CLI"), help="path of c-gomoku-cli")
    parser.add_argument("--openings", type=Path, required=True, help="one a line, such as h8i9j8")
    parser.add_argument("--games", type=int, default=200, help="at most so many; even")
    parser.add_argument("--rule", choices=RULES, default="freestyle")
    parser.add_argument("--size", type=int, default=15)
    parser.add_argument("--move-ms", type=int, default=100)
    parser.add_argument("--odds", type=int, default=1, help="the second has so many times the time")
    parser.add_argument("--game-ms", type=int, help="a sudden-death clock instead")
    parser.add_argument("--sprt", type=float, nargs=2, metavar=("ELO0", "ELO1"), help="stop early")
    parser.add_argument("--draw-after", type=int, help="call a game drawn after so many plies")
    parser.add_argument("--concurrency", type=int, default=os.cpu_count())
    parser.add_argument("--sgf", type=Path, help="keep the games in this new file")
    arguments = parser.parse_args()
    if not arguments.cli:
        parser.error("give --cli or set GOMOKU_CLI")
    if arguments.games < 2 or arguments.games % 2:
        parser.error("--games must be even, as each opening is played with both colours")
    for path in (arguments.cli, shlex.split(arguments.first)[0], shlex.split(arguments.second)[0]):
        if not os.access(path, os.X_OK):
            parser.error(f"{path} is not a program")
    if not arguments.openings.is_file():
        parser.error(f"{arguments.openings} is not a file")
    if arguments.sgf and arguments.sgf.exists():
        parser.error(f"{arguments.sgf} already exists")
    return arguments


def flip_rows(openings: str, size: int) -> str:
    """c-gomoku-cli counts rows from the top, and we from the bottom."""
    lines = ("".join(line.lower().split()) for line in openings.splitlines() if line.strip())
    return "".join(
        re.sub(r"\d+", lambda row: str(size + 1 - int(row[0])), line) + "\n" for line in lines
    )


def runner_command(
    arguments: argparse.Namespace, openings: Path, games: int, sgf: Path
) -> list[str]:
    seconds = (arguments.game_ms or arguments.move_ms) / 1000
    # Without maxmemory=0 here, the runner ignores each engine's own.
    command = [arguments.cli, "-each", "maxmemory=0"]
    for name, odds in (("first", 1), ("second", arguments.odds)):
        path, *options = shlex.split(getattr(arguments, name))
        command += [
            "-engine",
            f"name={name}",
            f"cmd={Path(path).resolve()}",
            f"tc={'' if arguments.game_ms else '0/'}{seconds * odds}",
            "maxmemory=33554432",
            *options,
        ]
    command += ["-rule", str(RULES[arguments.rule]), "-boardsize", str(arguments.size)]
    command += [
        "-games",
        str(games),
        "-repeat",
        "-concurrency",
        str(arguments.concurrency),
    ]
    if arguments.draw_after:
        command += ["-drawafter", str(arguments.draw_after)]
    elif arguments.rule == "renju":
        # Black with only forbidden points left is a draw, which the runner would score as a loss.
        command += ["-drawafter", str(arguments.size**2 * 8 // 9)]
    return [*command, "-openings", f"file={openings}", "type=pos", "-sgf", str(sgf)]


def read_games(sgf: str) -> list[Game]:
    games = []
    for record in re.findall(r"\(;FF.*?\)\n\n", sgf, re.S):
        tags = dict(re.findall(r"\b(GN|PB|RE|TE)\[([^]]*)]", record))
        sides = "BW" if tags["PB"] == "first" else "WB"
        score = {sides[0]: 1.0, sides[1]: 0.0}.get(tags["RE"][0], 0.5)
        first, second = (
            [int(ms) for ms in re.findall(rf";{side}\[..]C\[(\d+)ms", record)] for side in sides
        )
        games.append(Game(int(tags["GN"]), score, tags["TE"], (first, second)))
    return games


def started_pairs(games: list[Game]) -> list[Game]:
    """Drops the pairs that lack a game: the runner may blame a false start on the wrong engine."""
    started = Counter(game.pair for game in games if game.has_started)
    return [game for game in games if started[game.pair] == 2]


def pairs_of(games: list[Game]) -> list[float]:
    return pair_scores([game.score for game in sorted(games, key=lambda game: game.number)])


def report(games: list[Game], bounds: tuple[float, float]) -> str:
    pairs = pairs_of(games)
    score = statistics.fmean(pairs)
    low, high = elo_interval(pairs)
    results = Counter(game.score for game in games)
    ratio = log_likelihood_ratio(pairs, *bounds)
    verdict = "undecided" if abs(ratio) < SPRT_BOUND else "passed" if ratio > 0 else "failed"
    lines = [
        f"score {score:.1%} in {len(games)} games: +{results[1]} -{results[0]} ={results[0.5]}",
        f"Elo {elo(score):+.0f}, 95% from {low:+.0f} to {high:+.0f}",
        f"SPRT [{bounds[0]:g}, {bounds[1]:g}] {verdict}: LLR {ratio:.2f} of {SPRT_BOUND:.2f}",
    ]
    for side, name in enumerate(("first", "second")):
        times = [ms for game in games for ms in game.move_ms[side]] or [0]
        most = max(sum(game.move_ms[side]) for game in games)
        lines.append(
            f"{name}: mean move {statistics.fmean(times):.1f} ms, longest {max(times)} ms, "
            f"most in a game {most} ms"
        )
    odd = Counter(
        f"{'first' if game.score == 0 else 'second'} lost: {game.ending}"
        for game in games
        if "five" not in game.ending and "Draw" not in game.ending
    )
    lines.append(f"forfeits: {dict(odd) or 'none'}")
    return "\n".join(lines)


def play(arguments: argparse.Namespace, openings: list[str], folder: Path) -> list[Game]:
    """Plays a pair of games from each opening."""
    book, sgf = folder / "openings.txt", folder / "games.sgf"
    book.write_text("".join(opening + "\n" for opening in openings))
    sgf.write_text("")
    command = runner_command(arguments, book, 2 * len(openings), sgf)
    runner = subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True)
    try:
        while runner.poll() is None:
            try:
                runner.wait(2)
            except subprocess.TimeoutExpired:
                pairs = pairs_of(started_pairs(read_games(sgf.read_text())))
                if pairs and sys.stderr.isatty():
                    print(
                        f"{2 * len(pairs)} games, {statistics.fmean(pairs):.1%} ",
                        end="\r",
                        file=sys.stderr,
                    )
                if (
                    arguments.sprt
                    and abs(log_likelihood_ratio(pairs, *arguments.sprt)) >= SPRT_BOUND
                ):
                    break
        if runner.returncode:
            print(f"c-gomoku-cli ended early, with status {runner.returncode}", file=sys.stderr)
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
    finally:
        if runner.poll() is None:
            os.killpg(runner.pid, signal.SIGKILL)
            runner.wait()
    if arguments.sgf:
        with arguments.sgf.open("a") as kept:
            kept.write(sgf.read_text())
    return read_games(sgf.read_text())


def play_with_replays(
    openings: list[str], play_pairs: Callable[[list[str]], list[Game]]
) -> list[Game]:
    """Replays the games that failed to start. Their partners stand, since an engine may fail only
    after certain results, and replacing those would bias the score."""
    games: dict[int, Game] = {}
    wanted = list(range(len(openings)))
    for _ in range(ATTEMPTS):
        failed = set()
        for game in play_pairs([openings[pair] for pair in wanted]):
            number = game.number + 2 * (wanted[game.pair] - game.pair)
            if game.has_started:
                games.setdefault(number, replace(game, number=number))
            elif number not in games:
                failed.add(wanted[game.pair])
        if not failed:
            break
        print(f"an engine failed to start in {len(failed)} pair(s); such games do not count")
        wanted = sorted(failed)
    return started_pairs(list(games.values()))


def main() -> None:
    arguments = parse_arguments()
    book = flip_rows(arguments.openings.read_text("utf-8-sig"), arguments.size).split()
    openings = list(itertools.islice(itertools.cycle(book), arguments.games // 2))
    with tempfile.TemporaryDirectory() as folder:
        games = play_with_replays(openings, lambda some: play(arguments, some, Path(folder)))
    if not games:
        sys.exit("no pair of games was finished")
    print(report(games, arguments.sprt or (0, 30)))


if __name__ == "__main__":
    main()
