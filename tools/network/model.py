"""The network as it is trained. Small networks produce the tables that the engine looks up."""

import torch
from examples import load_tables
from torch import Tensor, nn
from torch.nn.functional import one_hot

WIDTH = 32
SHAPES, THREATS, LONE_SHAPES = 14, 10, 3
OWN_SITUATIONS, ENEMY_SITUATIONS, RULE_CONTEXTS = 36, 16, 5
# The ranges of the engine's integers.
LANE_STEPS, POOL_UNIT, LAYER_LIMIT, WEIGHT_LIMIT, QUERY_LIMIT = 64, 8, 4095 / 256, 3.99, 127 / 32


def within_lane_range(table: Tensor) -> Tensor:
    return torch.tanh(table) * (LANE_STEPS - 1) / LANE_STEPS


def zero_embedding(count: int) -> nn.Embedding:
    embedding = nn.Embedding(count, WIDTH)
    nn.init.zeros_(embedding.weight)
    return embedding


class WindowTable(nn.Module):
    """A vector for each line window, the same for its mirror image and zero if it has no stone."""

    def __init__(self, windows: Tensor, hidden: int = 64) -> None:
        super().__init__()
        self.swapped, shapes, stones = windows[:, 0], windows[:, 1:3], windows[:, 3:]
        self.has_stones = ((stones == 1) | (stones == 2)).any(1, keepdim=True).float()
        self.shapes = one_hot(shapes, SHAPES).flatten(1).float()
        self.stones = torch.stack(
            [one_hot(order, 4)[..., 1:].flatten(1).float() for order in (stones, stones.flip(1))]
        )
        self.from_stones = nn.Linear(self.stones.shape[2], hidden)
        self.from_shapes = nn.Linear(2 * SHAPES, hidden, bias=False)
        self.rest = nn.Sequential(nn.Linear(hidden, hidden), nn.ReLU(), nn.Linear(hidden, WIDTH))

    def forward(self) -> Tensor:
        mixed = (self.from_stones(self.stones) + self.from_shapes(self.shapes)).relu().sum(0)
        view = within_lane_range(self.rest(mixed)) * self.has_stones
        return torch.cat([view, view.index_select(0, self.swapped)], 1)


class PatternTable(nn.Module):
    """Two views for each pattern in each weight set. Patterns that build on no stone share one
    negative vector, so that points far from the stones add nothing, whatever the board's size."""

    def __init__(self, patterns: Tensor) -> None:
        super().__init__()
        shapes = one_hot(patterns[:, 2:], SHAPES).sum(1)[:, LONE_SHAPES:]
        # What a shape is worth depends on how many there are of it.
        counts = torch.cat([shapes >= 1, shapes >= 2], 1)
        sets = []
        for index, threats in enumerate((patterns[:, 0], patterns[:, 1], patterns[:, 0])):
            plain = torch.cat([counts, one_hot(threats, THREATS)[:, 1:]], 1).float()
            sets.append(torch.cat([plain, plain * (index == 1), plain * (index == 2)], 1))
        self.features = torch.cat(sets)
        self.linear = nn.Linear(self.features.shape[1], 2 * WIDTH, bias=False)
        self.floor = nn.Parameter(torch.full((2 * WIDTH,), 0.05))

    def forward(self) -> Tensor:
        return within_lane_range(self.linear(self.features) - self.floor.abs())


class Head(nn.Module):
    """From the sums of all cells' lanes to the value, and to the query that ranks the cells."""

    def __init__(self) -> None:
        super().__init__()
        self.own_threats = zero_embedding(OWN_SITUATIONS)
        self.enemy_threats = zero_embedding(ENEMY_SITUATIONS)
        self.rule = zero_embedding(RULE_CONTEXTS)
        self.first = nn.Linear(2 * WIDTH, WIDTH)
        self.second = nn.Linear(WIDTH, WIDTH)
        self.value = nn.Linear(4 * WIDTH, 1, bias=False)
        self.query = nn.Linear(WIDTH, 2 * WIDTH)

    def situation_bias(self, situations: Tensor) -> Tensor:
        own, enemy = situations // ENEMY_SITUATIONS, situations % ENEMY_SITUATIONS
        bias: Tensor = self.own_threats(own) + self.enemy_threats(enemy)
        return bias

    def forward(self, pooled: Tensor, situations: Tensor, rules: Tensor) -> tuple[Tensor, Tensor]:
        inputs = (pooled / POOL_UNIT).clamp(max=LAYER_LIMIT)
        first = self.first(inputs) + self.situation_bias(situations) + self.rule(rules)
        first = first.clamp(0, LAYER_LIMIT)
        second = self.second(first).clamp(0, LAYER_LIMIT)
        value = self.value(torch.cat([inputs, first, second], 1)).squeeze(1)
        return value, self.query(first).clamp(-QUERY_LIMIT, QUERY_LIMIT)

    def keep_in_range(self) -> None:
        for parameter in self.parameters():
            parameter.data.clamp_(-WEIGHT_LIMIT, WEIGHT_LIMIT)


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        windows, patterns = load_tables()
        self.windows = WindowTable(torch.from_numpy(windows))
        self.patterns = PatternTable(torch.from_numpy(patterns))
        self.head = Head()

    def tables(self) -> tuple[Tensor, Tensor]:
        return self.windows(), self.patterns()

    def rounded_tables(self) -> tuple[Tensor, Tensor]:
        windows, patterns = ((t.detach() * LANE_STEPS).round() / LANE_STEPS for t in self.tables())
        return windows, patterns
