"""Gives a fresh start to the units that no position switches on. No gradient reaches such a
unit, so it would cost its time in every search and never learn again."""

import torch
from batch import Batch
from model import Model
from network_file import BOTH, VIEW_FEATURES, WIDTH
from torch import Tensor

LEAST_ACTIVE_SHARE = 0.002  # a unit that is on for one position in a hundred can still decide those
LEAST_FEATURE_MEAN = 0.1
FRESH_FEATURE_SPREAD, FRESH_UNIT_SPREAD = 0.12, 0.5


def revive_features(model: Model, batch: Batch) -> int:
    means = model.head.values(batch.accumulate(model.tables()), batch).mean(0)[:BOTH]
    dead = means.view(2, VIEW_FEATURES).amax(0) < LEAST_FEATURE_MEAN
    both, windows, part = dead.repeat(2), model.windows, model.head.parts
    fresh = windows.describe() @ torch.randn_like(windows.outer[:VIEW_FEATURES]).T
    fresh = (fresh - fresh.mean(0)) / fresh.std(0)
    windows.start[..., dead] = FRESH_FEATURE_SPREAD * fresh[:, dead] * windows.has_stones
    model.patterns.start_features[:, both] = 0
    model.convolutions.start_points[..., 0, both] = 0
    model.convolutions.start_lines[..., both] = 0
    part["first"][:, both] = 0
    part["query"][both.repeat(2)] = 0
    part["query_bias"][both.repeat(2)] = 0
    part["outputs"][:, :BOTH][:, both] = 0
    return int(dead.sum())


def fresh_weights(inputs: Tensor, dead: Tensor) -> tuple[Tensor, Tensor]:
    """Weights and biases for units that are on for about half of the positions."""
    weights = torch.randn(WIDTH, inputs.shape[1]) / (inputs.std(0) + 0.3)
    weights *= FRESH_UNIT_SPREAD / (inputs @ weights.T).std(0)[:, None]
    return weights[dead], -weights[dead] @ inputs.mean(0)


def revive_layers(model: Model, batch: Batch) -> int:
    head, part, accumulators = model.head, model.head.parts, batch.accumulate(model.tables())
    inputs, first, second = torch.split(head.values(accumulators, batch), [BOTH, WIDTH, WIDTH], 1)
    dead_first, dead_second = (
        (layer > 0).float().mean(0) < LEAST_ACTIVE_SHARE for layer in (first, second)
    )
    part["outputs"][:, BOTH:][:, torch.cat([dead_first, dead_second])] = 0
    part["second"][:, dead_first] = 0
    part["query"][:, dead_first] = 0
    part["second_stage"][:, :WIDTH][:, dead_first] = 0
    part["second_stage_outputs"][:, :WIDTH][:, dead_first] = 0
    head.start_situations[:, dead_first] = 0
    part["first"][dead_first], part["rule_bias"][:, dead_first] = fresh_weights(inputs, dead_first)
    first = head.values(accumulators, batch)[:, BOTH : BOTH + WIDTH]
    part["second"][dead_second], part["second_bias"][dead_second] = fresh_weights(
        first, dead_second
    )
    return int(dead_first.sum() + dead_second.sum())


@torch.no_grad()
def revive(model: Model, batch: Batch) -> int:
    """Returns how many there were. Nothing depends on them yet, so the outputs hardly change."""
    return revive_features(model, batch) + revive_layers(model, batch)
