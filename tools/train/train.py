#!/usr/bin/env python3
"""Trains a network further on self-play games."""

import argparse
import ctypes
import time
from collections import defaultdict
from pathlib import Path

import network_file
import torch
from batch import BOUND_LOWER, BOUND_UPPER, TABLES, Batch, Stream, StreamTerms
from model import Model, Outputs
from revival import revive
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

BATCH = 8192
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
HELD_OUT_BATCHES = 15
DRAW_WEIGHT, UNCERTAINTY_WEIGHT = 0.05, 0.01
FAR_OFF = 0.8  # logits between the evaluation and the searched score, for a rise or a fall
# A score that is only a bound is still a fair guess, so erring on its open side costs something.
KEPT_BOUND_WEIGHT = 0.5
REPORTS = 4
# Multiples of the learning rate. Rows that learn fast learn the games by heart.
ROW_PACE, MATRIX_PACE = 0.35, 2.5
ROWS = ("windows.by_row", "patterns.by_row")
MATRICES = (
    *("head.parts.first", "head.parts.second", "head.parts.second_stage", "head.parts.query"),
    *("windows.inner.weight", "windows.outer", "patterns.common"),
)
# For each figure, its values and the examples that count towards it.
Figures = dict[str, tuple[Tensor, Tensor]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", type=Path, help="the network to start from")
    parser.add_argument("output", type=Path, help="the new network, of the next generation")
    parser.add_argument("games", type=Path, nargs="+", help="from selfplay")
    parser.add_argument("--examples", type=float, default=8e6, help="how many to learn from")
    parser.add_argument("--rate", type=float, default=0.0016)
    parser.add_argument("--decay", type=float, default=1.0, help="pulls rows back to the start")
    parser.add_argument("--policy-weight", type=float, default=0.05)
    parser.add_argument(
        "--tree-share", type=float, default=0.5, help="of examples from inside searches"
    )
    parser.add_argument("--tree-depth", type=int, default=5, help="their least depth, in plies")
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args()


def value_losses(logits: Tensor, batch: Batch) -> Tensor:
    """Less the targets' own entropy, so that a perfect fit is 0."""
    targets, bounds = batch["target"].expand_as(logits), batch["bound"]
    losses = cross_entropy(logits, targets, reduction="none")
    losses = losses - cross_entropy(targets.logit(1e-6), targets, reduction="none")
    above = logits.sigmoid() > targets
    return losses * torch.where(
        bounds == torch.where(above, BOUND_LOWER, BOUND_UPPER), KEPT_BOUND_WEIGHT, 1.0
    )


def draw_losses(logits: Tensor, draw_logits: Tensor, batch: Batch) -> Tensor:
    """An expected score s allows draws in at most 2 min(s, 1 - s) of the games. The draw head
    gives the fraction of that limit."""
    chance = (2 * (-logits.detach().abs()).sigmoid() * draw_logits.sigmoid()).clamp(1e-5, 1 - 1e-5)
    return -torch.where(batch["is_drawn"] > 0, chance, 1 - chance).log()


def uncertainty_losses(outputs: Outputs, batch: Batch) -> Tensor:
    errors = batch["target"].logit(1e-6) - outputs.value.detach()
    rises = cross_entropy(outputs.rise, (errors > FAR_OFF).float(), reduction="none")
    return rises + cross_entropy(outputs.fall, (errors < -FAR_OFF).float(), reduction="none")


def run_batch(
    model: Model, tables: dict[str, Tensor], batch: Batch, arguments: argparse.Namespace
) -> Figures:
    """Where gradients are enabled, it leaves them in the model."""
    accumulators = batch.accumulate(tables).requires_grad_()
    outputs, queries = model.head(accumulators, batch)
    in_tree, ranked = batch["in_tree"] > 0, batch["best_cell"] >= 0
    values, uncertainties = value_losses(outputs.value, batch), uncertainty_losses(outputs, batch)
    draws = draw_losses(outputs.value, outputs.draw, batch)
    marks, query_slopes = batch.rank(queries)
    if torch.is_grad_enabled():
        loss = (values + DRAW_WEIGHT * draws * ~in_tree + UNCERTAINTY_WEIGHT * uncertainties).mean()
        weight = arguments.policy_weight / batch.size
        torch.autograd.backward([loss, queries], [torch.ones(()), query_slopes * weight])
        assert accumulators.grad is not None
        slopes = batch.backward(accumulators.grad, queries, weight)
        torch.autograd.backward([tables[name] for name in TABLES], slopes)
    return {
        "value": (values[0], ~in_tree),
        "second stage": (values[1], ~in_tree),
        "draw": (draws[1], ~in_tree),
        "policy": (marks[:, 0, 0], ranked & ~in_tree),
        "convolved policy": (marks[:, 1, 0], ranked & ~in_tree),
        "first choice": (marks[:, 1, 1], ranked & ~in_tree),
        "tree value": (values[1], in_tree),
        "tree uncertainty": (uncertainties[1], in_tree),
        "tree policy": (marks[:, 1, 0], ranked & in_tree),
    }


class Averages:
    def __init__(self) -> None:
        self.sums: dict[str, Tensor] = defaultdict(lambda: torch.zeros(2))

    def add(self, figures: Figures) -> None:
        for name, (values, counted) in figures.items():
            self.sums[name] += torch.stack([(values.detach() * counted).sum(), counted.sum()])

    def __str__(self) -> str:
        return ", ".join(
            f"{name} {total / count:.4f}" for name, (total, count) in self.sums.items() if count
        )


@torch.no_grad()
def judge(model: Model, batch: Batch, arguments: argparse.Namespace, batches: int) -> Averages:
    """Always on the same positions."""
    stream = Stream(arguments.games, StreamTerms(0, 1, 5, 0.5))
    tables, averages = model.tables(), Averages()
    for _ in range(batches):
        batch.draw(stream)
        averages.add(run_batch(model, tables, batch, arguments))
    return averages


def make_optimisers(model: Model, arguments: argparse.Namespace) -> list[torch.optim.Optimizer]:
    """A large epsilon keeps a row that is seldom seen from moving as far as a common one."""
    parts = dict(model.named_parameters())
    rows = {"params": [parts.pop(name) for name in ROWS], "pace": ROW_PACE}
    matrices = {"params": [parts.pop(name) for name in MATRICES], "pace": MATRIX_PACE}
    groups = [
        rows | {"eps": 1e-5, "weight_decay": arguments.decay},
        {"params": list(parts.values()), "pace": 1},
    ]
    return [
        torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True),
        torch.optim.Muon(
            [matrices], weight_decay=0.01, momentum=0.9, adjust_lr_fn="match_rms_adamw"
        ),
    ]


def train(model: Model, arguments: argparse.Namespace) -> None:
    stream = Stream(
        arguments.games, StreamTerms(arguments.seed, 0, arguments.tree_depth, arguments.tree_share)
    )
    batch, optimisers = Batch(BATCH), make_optimisers(model, arguments)
    steps = max(int(arguments.examples) // BATCH, REPORTS)
    judged_batches = min(steps, HELD_OUT_BATCHES)
    print(
        f"{stream.games} games; held out: {judge(model, batch, arguments, judged_batches)}",
        flush=True,
    )
    batch.draw(stream)
    print(f"{revive(model, batch)} idle units start afresh")
    averages, started = Averages(), time.monotonic()
    for step in range(1, steps + 1):
        rate = arguments.rate * min(20 * step / steps, 1 - (step - 1) / steps)
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate * group["pace"]
        batch.draw(stream)
        model.zero_grad()
        averages.add(run_batch(model, model.tables(), batch, arguments))
        model.head.step(optimisers)
        if step * REPORTS % steps < REPORTS:
            print(
                f"{step * BATCH} examples, {time.monotonic() - started:.0f} s: {averages}",
                flush=True,
            )
            averages = Averages()
    print(f"held out: {judge(model, batch, arguments, judged_batches)}")


def main() -> None:
    arguments = parse_arguments()
    torch.manual_seed(arguments.seed)
    torch.set_num_threads(1)  # the tensors are small, and self-play can use the other cores
    torch.set_flush_denormal(True)
    # Freed memory must stay with the process, or each step spends its time on page faults.
    ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 32 << 20)
    ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 1 << 30)
    try:
        weights, generation = network_file.read(arguments.start)
        unfinished = arguments.output.with_name(arguments.output.name + ".part")
        unfinished.touch()  # so that a bad path shows before the work, and not after it
    except (OSError, ValueError) as error:
        raise SystemExit(str(error)) from None
    model = Model(weights)
    train(model, arguments)
    unfinished.write_bytes(network_file.encode(model.weights(), generation + 1))
    unfinished.replace(arguments.output)


if __name__ == "__main__":
    main()
