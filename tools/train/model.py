"""The network as it is trained: an earlier network, and corrections to it that start at zero. So a
network file is its own checkpoint.

Each table is corrected row by row, and by a small network over what the rows describe, so that rare
windows and patterns learn from common ones."""

from typing import NamedTuple

import torch
from batch import Batch, describe_tables
from network_file import (
    BOTH,
    CONV_STEPS,
    CONVOLUTIONS,
    FEATURE_STEPS,
    LINE_KINDS,
    MOVE_KINDS,
    PATTERN_TERMS,
    POINT_ROWS,
    SHAPES,
    THREATS,
    VIEW_FEATURES,
    WEIGHT_SETS,
    WIDTH,
    Weights,
)
from torch import Tensor, nn
from torch.nn.functional import linear, one_hot

LONE_SHAPES = 3
APART_PACE = 0.6
OWN_SITUATIONS, ENEMY_SITUATIONS = 36, 16
# The ranges of the engine's integers.
FEATURE_LIMIT, CONV_LIMIT = 1 - 1 / FEATURE_STEPS, 2 - 1 / CONV_STEPS
ACCUMULATOR_UNIT, LAYER_LIMIT, WEIGHT_LIMIT, QUERY_LIMIT = 8, 4095 / 256, 3.99, 127 / 32
# The engine's shifts round down; half a step in the bias makes that round to nearest.
HALF_STEPS = {
    "rule_bias": 1 / 512,
    "second_bias": 1 / 512,
    "second_stage_bias": 1 / 512,
    "query_bias": 1 / 64,
}
BIASES = {
    "first": "rule_bias",
    "second": "second_bias",
    "query": "query_bias",
    "outputs": "output_bias",
    "second_stage": "second_stage_bias",
    "second_stage_outputs": "second_stage_output_bias",
}
HEAD_PARTS = [*BIASES, *BIASES.values(), "draw_bias"]


class Outputs(NamedTuple):
    """All are logits, with a row for the first stage and one for the second."""

    value: Tensor
    draw: Tensor
    rise: Tensor
    fall: Tensor


def zeros(*shape: int) -> nn.Parameter:
    return nn.Parameter(torch.zeros(shape))


def by_line_kind(corrections: Tensor) -> Tensor:
    """From what straight and diagonal lines have in common, and what sets them apart."""
    common, apart = corrections
    return torch.stack([common + APART_PACE * apart, common - APART_PACE * apart])


class WindowTable(nn.Module):
    """A vector for each window on each kind of line, the same for its mirror image and zero if it
    has no stone."""

    def __init__(self, start: Tensor, windows: Tensor, hidden: int = 64) -> None:
        super().__init__()
        self.start = start[:, :VIEW_FEATURES].reshape(LINE_KINDS, -1, VIEW_FEATURES).contiguous()
        self.swapped, shapes, stones = windows[:, 0], windows[:, 1:3], windows[:, 3:]
        self.has_stones = ((stones == 1) | (stones == 2)).any(1, keepdim=True).float()
        self.descriptions = torch.stack(
            [
                torch.cat(
                    [one_hot(order, 4)[..., 1:].flatten(1), one_hot(shapes, SHAPES).flatten(1)], 1
                )
                for order in (stones, stones.flip(1))
            ]
        ).float()
        self.inner = nn.Linear(self.descriptions.shape[2], hidden)
        self.outer = zeros(LINE_KINDS * VIEW_FEATURES, hidden)
        self.by_row = zeros(*self.start.shape)

    def describe(self) -> Tensor:
        hidden: Tensor = self.inner(self.descriptions)
        return hidden.relu().sum(0)

    def forward(self) -> Tensor:
        shared = self.describe() @ self.outer.view(LINE_KINDS, VIEW_FEATURES, -1).mT / 4
        change = by_line_kind(shared + self.by_row) * self.has_stones
        view = (self.start + change).clamp(-FEATURE_LIMIT, FEATURE_LIMIT)
        return torch.cat([view, view.index_select(1, self.swapped)], 2).flatten(0, 1)


class PatternTables(nn.Module):
    """Features and four policy terms for each pattern in each weight set. The features of patterns
    that build on no stone are never corrected, so that points far from the stones go on adding
    nothing, whatever the board's size."""

    def __init__(
        self, start_features: Tensor, start_policy_terms: Tensor, patterns: Tensor
    ) -> None:
        super().__init__()
        self.start_features, self.start_policy_terms = start_features, start_policy_terms
        shapes = one_hot(patterns[:, 2:], SHAPES).sum(1)
        threats = torch.stack([one_hot(patterns[:, column], THREATS) for column in (0, 1, 0)])
        # What a shape is worth depends on how many there are of it.
        counts = torch.cat([shapes[:, LONE_SHAPES:] >= 1, shapes[:, LONE_SHAPES:] >= 2], 1)
        self.descriptions = torch.cat(
            [counts.expand(WEIGHT_SETS, -1, -1), threats[..., 1:]], 2
        ).float()
        self.may_change = torch.cat(
            [counts.any(1, keepdim=True).expand(-1, BOTH), torch.ones(len(counts), 4)], 1
        )
        self.common = zeros(self.descriptions.shape[2], BOTH + 4)
        self.by_set = zeros(WEIGHT_SETS, *self.common.shape)
        self.by_row = zeros(len(counts), BOTH + 4)
        self.nearness = zeros(*start_policy_terms[:, PATTERN_TERMS:].shape)

    def forward(self) -> tuple[Tensor, Tensor]:
        change = (
            self.descriptions @ (self.common + self.by_set) / 2 + self.by_row
        ) * self.may_change
        features = self.start_features + change[..., :BOTH].flatten(0, 1)
        features = features.clamp(-FEATURE_LIMIT, FEATURE_LIMIT)
        policy_terms = torch.cat([change[..., BOTH:].flatten(1), self.nearness], 1)
        return features, self.start_policy_terms + 2 * policy_terms


class LineConvolutions(nn.Module):
    """Each correction is shared by all the rows that agree in one part of their gate."""

    def __init__(self, start: Tensor) -> None:
        super().__init__()
        self.start_points = start[:, :POINT_ROWS].reshape(CONVOLUTIONS, THREATS, THREATS, 2, BOTH)
        self.start_lines = start[:, POINT_ROWS:].reshape(
            CONVOLUTIONS, LINE_KINDS, MOVE_KINDS, SHAPES, SHAPES, 2, BOTH
        )
        self.points = nn.ParameterList(
            zeros(CONVOLUTIONS, *shape, 2, BOTH) for shape in ((1, 1), (THREATS, 1), (1, THREATS))
        )
        self.lines = nn.ParameterList(
            zeros(LINE_KINDS, CONVOLUTIONS, *shape, BOTH)
            for shape in (
                *((1, 1, 1, 2), (1, SHAPES, 1, 1), (1, 1, SHAPES, 1)),
                *((MOVE_KINDS, SHAPES, 1, 2), (MOVE_KINDS, 1, SHAPES, 2)),
            )
        )
        self.by_both_shapes = zeros(LINE_KINDS, CONVOLUTIONS, 1, SHAPES, SHAPES, 1, BOTH)

    def forward(self) -> Tensor:
        points = self.start_points + 2 * sum(self.points)
        change = by_line_kind(2 * sum(self.lines) + 0.7 * self.by_both_shapes)
        lines = self.start_lines + change.transpose(0, 1)
        return torch.cat([points.flatten(1, 3), lines.flatten(1, 5)], 1).clamp(
            -CONV_LIMIT, CONV_LIMIT
        )


class Head(nn.Module):
    """From the accumulators to the outputs and the policy's queries.

    No layer's input is ever negative, so a step in a unit's weights would mostly shift its bias,
    and often far enough to switch it off for good. So the weights learn from inputs less their
    mean, and `step()` moves the bias to make up for that."""

    def __init__(self, start: dict[str, Tensor]) -> None:
        super().__init__()
        self.parts = nn.ParameterDict(
            {name: start[name] - HALF_STEPS.get(name, 0) for name in HEAD_PARTS}
        )
        self.start_situations = start["situation_bias"]
        self.own_threats = zeros(OWN_SITUATIONS, 1, WIDTH)
        self.enemy_threats = zeros(ENEMY_SITUATIONS, WIDTH)
        self.mean_inputs: dict[str, Tensor] = {}

    def situation_bias(self) -> Tensor:
        return self.start_situations + (self.own_threats + self.enemy_threats).flatten(0, 1)

    def layer(self, name: str, inputs: Tensor) -> Tensor:
        weights = self.parts[name]
        mean = self.mean_inputs[name] = inputs.detach().mean(0)
        return linear(inputs - mean, weights, weights.detach() @ mean)

    def step(self, optimisers: list[torch.optim.Optimizer]) -> None:
        before = {name: self.parts[name].detach().clone() for name in BIASES}
        for optimiser in optimisers:
            optimiser.step()
        for name, bias in BIASES.items():
            weights = self.parts[name].data.clamp_(-WEIGHT_LIMIT, WEIGHT_LIMIT)
            self.parts[bias].data -= (weights - before[name]) @ self.mean_inputs[name]

    def values(self, accumulators: Tensor, batch: Batch) -> Tensor:
        """The accumulator and both layers."""
        part = self.parts
        inputs = (accumulators[:, 0] / ACCUMULATOR_UNIT).clamp(max=LAYER_LIMIT)
        bias = self.situation_bias().index_select(0, batch["situation"])
        bias = bias + part["rule_bias"].index_select(0, batch["rule_context"])
        first = (self.layer("first", inputs) + bias).clamp(0, LAYER_LIMIT)
        second = (self.layer("second", first) + part["second_bias"]).clamp(0, LAYER_LIMIT)
        return torch.cat([inputs, first, second], 1)

    def second_stage_values(self, accumulators: Tensor, first: Tensor) -> Tensor:
        """The first layer, the sum of the threat points' convolutions, and the layer over both."""
        inputs = torch.cat(
            [first, (accumulators[:, 1] / ACCUMULATOR_UNIT).clamp(max=LAYER_LIMIT)], 1
        )
        layer = self.layer("second_stage", inputs) + self.parts["second_stage_bias"]
        return torch.cat([inputs, layer.clamp(0, LAYER_LIMIT)], 1)

    def forward(self, accumulators: Tensor, batch: Batch) -> tuple[Outputs, Tensor]:
        part, values = self.parts, self.values(accumulators, batch)
        first = values[:, BOTH : BOTH + WIDTH]
        first_stage = self.layer("outputs", values) + part["output_bias"]
        change = self.layer("second_stage_outputs", self.second_stage_values(accumulators, first))
        stages = torch.stack([first_stage, first_stage + change + part["second_stage_output_bias"]])
        value, draw, rise, fall = stages.unbind(2)
        draw = draw + part["draw_bias"].index_select(0, batch["room"])
        queries = self.layer("query", first) + part["query_bias"]
        return Outputs(value, draw, rise, fall), queries.clamp(-QUERY_LIMIT, QUERY_LIMIT)


class Model(nn.Module):
    def __init__(self, weights: Weights) -> None:
        super().__init__()
        start = {name: torch.tensor(part) for name, part in weights.items()}
        windows, patterns = describe_tables()
        self.windows = WindowTable(start["windows"], windows)
        self.patterns = PatternTables(start["patterns"], start["policy_terms"], patterns)
        self.convolutions = LineConvolutions(start["convolutions"])
        self.head = Head(start)

    def tables(self) -> dict[str, Tensor]:
        patterns, policy_terms = self.patterns()
        return {
            "windows": self.windows(),
            "patterns": patterns,
            "convolutions": self.convolutions(),
            "policy_terms": policy_terms,
        }

    def weights(self) -> Weights:
        parts = self.tables() | {"situation_bias": self.head.situation_bias()}
        parts |= {name: part + HALF_STEPS.get(name, 0) for name, part in self.head.parts.items()}
        return {name: part.detach().numpy() for name, part in parts.items()}
