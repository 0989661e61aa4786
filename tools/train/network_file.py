"""A network file as named arrays. engine/nnue/network.h defines the layout."""

import struct
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FORMAT = 5
VIEW_FEATURES, WIDTH = 32, 32
BOTH = 2 * VIEW_FEATURES
HEAD_VALUES = BOTH + 2 * WIDTH
WINDOW_ROWS, PATTERNS, WEIGHT_SETS = 7381, 2380, 3
PATTERN_TERMS, NEARNESS_TERMS = 4 * PATTERNS, 2 * 3 * 8
SHAPES, THREATS, MOVE_KINDS, LINE_KINDS, HEADS, CONVOLUTIONS = 14, 10, 3, 2, 2, 2
POINT_ROWS, LINE_ROWS = 2 * THREATS**2, 2 * LINE_KINDS * MOVE_KINDS * SHAPES**2  # of a convolution
ALIGNMENT = 64
FEATURE_STEPS, CONV_STEPS, POLICY_STEPS, WEIGHT_STEPS, BIAS_STEPS = 64, 32, 128, 1 << 10, 1 << 18

# Each part's type, its shape, and how many of its steps make 1. Layers are [output][input].
PARTS = {
    "windows": ("i1", (LINE_KINDS * WINDOW_ROWS, BOTH), FEATURE_STEPS),
    "patterns": ("i1", (WEIGHT_SETS * PATTERNS, BOTH), FEATURE_STEPS),
    "convolutions": ("i1", (CONVOLUTIONS, POINT_ROWS + LINE_ROWS, BOTH), CONV_STEPS),
    "situation_bias": ("<i4", (36 * 16, WIDTH), BIAS_STEPS),
    "rule_bias": ("<i4", (8, WIDTH), BIAS_STEPS),
    "second_bias": ("<i4", (WIDTH,), BIAS_STEPS),
    "second_stage_bias": ("<i4", (WIDTH,), BIAS_STEPS),
    "query_bias": ("<i4", (2 * BOTH,), BIAS_STEPS),
    "draw_bias": ("<i4", (32,), BIAS_STEPS),
    "first": ("<i2", (WIDTH, BOTH), WEIGHT_STEPS),
    "second": ("<i2", (WIDTH, WIDTH), WEIGHT_STEPS),
    "second_stage": ("<i2", (WIDTH, WIDTH + BOTH), WEIGHT_STEPS),
    "query": ("<i2", (2 * BOTH, WIDTH), WEIGHT_STEPS),
    "outputs": ("<i2", (4, HEAD_VALUES), WEIGHT_STEPS),
    "second_stage_outputs": ("<i2", (4, HEAD_VALUES), WEIGHT_STEPS),
    "output_bias": ("<i4", (4,), BIAS_STEPS),
    "second_stage_output_bias": ("<i4", (4,), BIAS_STEPS),
    "policy_terms": ("<i2", (WEIGHT_SETS, PATTERN_TERMS + NEARNESS_TERMS), POLICY_STEPS),
}
LAYERS = ("first", "second", "second_stage", "query")
Weights = dict[str, NDArray[np.float32]]


def encode(weights: Weights, generation: int) -> bytes:
    body = struct.pack("<II", FORMAT, generation).ljust(ALIGNMENT - 4, b"\0")
    for name, (kind, shape, steps) in PARTS.items():
        part = weights[name].reshape(shape)
        if name in LAYERS:  # the kernels want [block of outputs][pair of inputs][output][2]
            part = part.reshape(-1, WIDTH, shape[1] // 2, 2).swapaxes(1, 2)
        body += (part * steps).round().astype(kind).tobytes()
    body += bytes(-(len(body) + 4) % ALIGNMENT)
    return struct.pack("<I", zlib.crc32(body)) + body


def read(path: Path) -> tuple[Weights, int]:
    """The weights and their generation."""
    data = path.read_bytes()
    checksum, file_format, generation = struct.unpack_from("<III", data.ljust(ALIGNMENT))
    if (checksum, file_format) != (zlib.crc32(data[4:]), FORMAT):
        raise ValueError(f"{path} is not a whole network of format {FORMAT}")
    weights, offset = {}, ALIGNMENT
    for name, (kind, shape, steps) in PARTS.items():
        part: NDArray[np.integer] = np.frombuffer(data, kind, int(np.prod(shape)), offset)
        offset += part.nbytes
        if name in LAYERS:
            part = part.reshape(-1, shape[1] // 2, WIDTH, 2).swapaxes(1, 2)
        weights[name] = (part.reshape(shape) / steps).astype(np.float32)
    return weights, generation
