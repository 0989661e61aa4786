"""Writes a trained model as the integers of engine/eval/network.h."""

import struct
import zlib

import torch
from model import ENEMY_SITUATIONS, LANE_STEPS, OWN_SITUATIONS, WIDTH, Model
from torch import Tensor

FORMAT = 1
ALIGNMENT = 64
WEIGHT_STEPS, BIAS_STEPS = 1 << 10, 1 << 18
# The engine's shifts round down; half a step in the bias makes that round to nearest.
HALF_LAYER_STEP, HALF_QUERY_STEP = 1 / 512, 1 / 64


def integers(values: Tensor, steps: int, kind: str) -> bytes:
    return (values.detach() * steps).round().numpy().astype(kind).tobytes()


def weight_pairs(weights: Tensor) -> bytes:
    """From [output][input] to [pair of inputs][output][2]."""
    return integers(weights.reshape(WIDTH, -1, 2).transpose(0, 1), WEIGHT_STEPS, "<i2")


def export(model: Model, generation: int) -> bytes:
    head = model.head
    biases = [
        head.situation_bias(torch.arange(OWN_SITUATIONS * ENEMY_SITUATIONS)),
        head.rule.weight + head.first.bias + HALF_LAYER_STEP,
        head.second.bias + HALF_LAYER_STEP,
        head.query.bias + HALF_QUERY_STEP,
    ]
    layers = [head.first.weight, head.second.weight, *head.query.weight.chunk(2)]
    body = b"".join(
        [
            struct.pack("<II", FORMAT, generation).ljust(ALIGNMENT - 4, b"\0"),
            *(integers(table, LANE_STEPS, "i1") for table in model.rounded_tables()),
            *(integers(bias, BIAS_STEPS, "<i4") for bias in biases),
            *map(weight_pairs, layers),
            integers(head.value.weight, WEIGHT_STEPS, "<i2"),
        ]
    )
    return struct.pack("<I", zlib.crc32(body)) + body
