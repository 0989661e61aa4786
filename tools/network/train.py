#!/usr/bin/env python3
"""Trains the network on self-play games. Writes network.bin, model.pt and losses.png to a folder;
run it again with the same folder to resume."""

import argparse
import math
import time
from pathlib import Path

import numpy as np
import torch
from cells import CellLayer
from examples import Examples, Indices, load_examples
from export import export
from matplotlib.figure import Figure
from model import Model
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

Tables = tuple[Tensor, Tensor]
Losses = dict[str, float]
BATCH = 4096


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", type=Path, nargs="+", help="from selfplay")
    parser.add_argument("--generation", type=int, required=True, help="names the weights")
    parser.add_argument("--start", type=Path, help="the model.pt of an earlier run")
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--rate", type=float, default=0.006)
    parser.add_argument("--decay", type=float, default=0.15)
    parser.add_argument("--policy-weight", type=float, default=0.2)
    return parser.parse_args()


def field(examples: Examples, name: str, batch: Indices) -> Tensor:
    return torch.from_numpy(examples.records[name][batch])


def value_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Less the targets' own entropy, so that a perfect fit is 0."""
    return cross_entropy(logits, targets) - cross_entropy(targets.logit(1e-6), targets)


def mean_losses(
    examples: Examples, batch: Indices, value: Tensor, policy: Tensor, hits: Tensor
) -> Losses:
    ranked = max(int((examples.records["best_cell"][batch] >= 0).sum()), 1)
    return {
        "value": value.item(),
        "policy": policy.sum().item() / ranked,
        "first choice": hits.sum().item() / ranked,
    }


def run_batch(
    model: Model, tables: Tables, examples: Examples, batch: Indices, policy_weight: float | None
) -> Losses:
    """With a policy weight, it also leaves the gradients in the model."""
    cells = CellLayer(examples, batch, tables)
    pooled = cells.pool().requires_grad_()
    logits, queries = model.head(
        pooled, field(examples, "situation", batch), field(examples, "rule_context", batch)
    )
    value = value_loss(logits, field(examples, "target", batch))
    policy, hits, query_slopes = cells.rank(queries)
    if policy_weight is not None:
        weight = policy_weight / len(batch)
        torch.autograd.backward([value, queries], [torch.ones(()), query_slopes * weight])
        if tables[0].requires_grad and pooled.grad is not None:
            torch.autograd.backward(tables, cells.backward(pooled.grad, queries.detach() * weight))
    return mean_losses(examples, batch, value, policy, hits)


def pattern_losses(model: Model, examples: Examples, batch: Indices) -> Losses:
    """What the network has to beat."""
    cells = CellLayer(examples, batch, model.rounded_tables())
    policy, hits, _ = cells.rank(torch.zeros_like(cells.pool()))
    value = value_loss(field(examples, "pattern_logit", batch), field(examples, "target", batch))
    return mean_losses(examples, batch, value, policy, hits)


def train_epoch(
    model: Model,
    optimiser: torch.optim.Optimizer,
    examples: Examples,
    arguments: argparse.Namespace,
    epoch: int,
) -> Losses:
    """The epoch after the last fits only the head, to the tables as they are once rounded."""
    order = np.random.default_rng(epoch).permutation(examples.part(held_out=False))
    batches = np.array_split(order, math.ceil(len(order) / BATCH))
    rounded = model.rounded_tables() if epoch == arguments.epochs else None
    results = []
    for index, batch in enumerate(batches):
        share = index / len(batches)
        progress = (epoch + share) / arguments.epochs
        scale = 0.03 * (1 - share) if rounded else min(progress * 30 + 0.01, 1 - progress)
        optimiser.param_groups[0]["lr"] = arguments.rate * scale
        optimiser.zero_grad()
        tables = rounded or model.tables()
        results.append(run_batch(model, tables, examples, batch, arguments.policy_weight))
        optimiser.step()
        model.head.keep_in_range()
    return {name: float(np.mean([result[name] for result in results])) for name in results[0]}


def plot(history: list[tuple[Losses, Losses]], path: Path) -> None:
    figure = Figure(figsize=(12, 4), layout="constrained")
    for place, name in enumerate(history[0][0], 1):
        axes = figure.add_subplot(1, 3, place, title=name, xlabel="epoch")
        for side, label in enumerate(("training", "held out")):
            axes.plot(range(1, len(history) + 1), [row[side][name] for row in history], label=label)
        axes.legend()
    figure.savefig(path)


def describe(losses: Losses) -> str:
    return ", ".join(f"{name} {loss:.4f}" for name, loss in losses.items())


def main() -> None:
    arguments = parse_arguments()
    torch.manual_seed(0)
    torch.set_num_threads(1)  # the tensors are small, and self-play can use the other cores
    torch.set_flush_denormal(True)
    examples = load_examples(arguments.games)
    held_out = examples.part(held_out=True)
    if len(held_out) in (0, len(examples.records)):
        raise SystemExit("too few games: every twentieth is held out, and both parts are needed")
    model = Model()
    optimiser = torch.optim.AdamW(
        model.parameters(), weight_decay=arguments.decay, betas=(0.9, 0.98), fused=True
    )
    history: list[tuple[Losses, Losses]] = []
    checkpoint = arguments.folder / "model.pt"
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        history = saved["history"]
    elif arguments.start:
        model.load_state_dict(torch.load(arguments.start)["model"])
    arguments.folder.mkdir(parents=True, exist_ok=True)
    print(f"{len(examples.records)} positions, {len(held_out)} held out")
    print("patterns alone:", describe(pattern_losses(model, examples, held_out)))
    built_in = (field(examples, name, held_out) for name in ("network_logit", "target"))
    print(f"the built-in network: value {value_loss(*built_in):.4f}")
    for epoch in range(len(history), arguments.epochs + 1):
        started = time.monotonic()
        training = train_epoch(model, optimiser, examples, arguments, epoch)
        tables = model.rounded_tables() if epoch == arguments.epochs else model.tables()
        history.append((training, run_batch(model, tables, examples, held_out, None)))
        print(
            f"epoch {epoch + 1}, {time.monotonic() - started:.0f} s: {describe(training)}; "
            f"held out: {describe(history[-1][1])}",
            flush=True,
        )
        state = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
        torch.save({**state, "history": history}, checkpoint.with_suffix(".new"))
        checkpoint.with_suffix(".new").replace(checkpoint)
    plot(history, arguments.folder / "losses.png")
    (arguments.folder / "network.bin").write_bytes(export(model, arguments.generation))


if __name__ == "__main__":
    main()
