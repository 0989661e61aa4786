"""The trainer's loops in C, its model and the engine's kernels, held to plain twins."""

import ctypes

import network_file
import numpy as np
import pytest
import torch
from batch import LIBRARY, TABLES, Batch, Stream, StreamTerms
from conftest import ROOT
from model import Model
from network_file import BOTH, PARTS, POINT_ROWS, VIEW_FEATURES, WIDTH
from revival import revive

BUILT_IN = ROOT / "engine/nnue/network.bin"
NOT_A_CHOICE, CONV_GAP = 0xFFFF, 3
SPANS = [
    [step * distance for distance in (-near - 1, -near, near, near + 1)]
    for step in (1, 32, 33, -31)
    for near in (1, 3)
]
EVALUATION = [("score", "i4"), ("uncertainty", "i4", 2)]
OPINION = np.dtype([("stages", EVALUATION, 2), ("draw_share", "f4"), ("policy", "i4", (2, 1024))])


@pytest.fixture(scope="module")
def batch(games):
    batch = Batch(120)
    batch.draw(Stream(games, StreamTerms(1, 1, 4, 0.5)))
    assert set(batch.examples["in_tree"]) == {0, 1} and len(set(batch.examples["rule_context"])) > 1
    return batch


@pytest.fixture(scope="module")
def model():
    """The built-in network, with every correction away from zero."""
    torch.manual_seed(1)
    model = Model(network_file.read(BUILT_IN)[0])
    for part in model.parameters():
        part.data += torch.randn_like(part) / 100
    return model


def cells_of(batch, example):
    return batch.cells[example["first_cell"] :][1 : example["cell_count"]]


def plain_cells(cells, tables, unit):
    """The features, in steps of `unit`; the hot cells' convolved features; which cells are
    choices; and their convolved features and policy terms."""

    def index(field):
        return torch.from_numpy(cells[field].astype(np.int64))

    lines = tables["windows"][index("rows")].sum(1)
    lines = lines + (lines.clamp(-128 * unit, 127 * unit) - lines).detach()
    own, enemy = tables["patterns"][index("patterns")].unbind(1)
    total = lines + own + enemy.roll(VIEW_FEATURES, 1)
    features = torch.where(
        (total > 0) & (total < 127 * unit), total, total.detach().clamp(0, 127 * unit)
    )
    board = torch.zeros(1024, BOTH, dtype=features.dtype).index_put((index("point"),), features)
    chosen = index("terms")[:, 0] != NOT_A_CHOICE

    def convolved(convolution, which):
        points, gates = index("point")[which], index("gates")[which]
        total = (
            convolution[2 * gates[:, 0]] * features[which]
            + convolution[2 * gates[:, 0] + 1] * 64 * unit
        )
        for span, offsets in enumerate(SPANS):
            sums = sum(board[points + offset] for offset in offsets)
            weights = convolution[POINT_ROWS + 2 * gates[:, 1 + span // 2] + span % 2]
            total = total + weights * torch.where(sums < 255 * unit, sums, 255 * unit)
        half = 2**15 if unit == 1 else 16
        return ((total + half) % (2 * half) - half).relu()

    of_moves, of_threats = tables["convolutions"]
    policy_terms = tables["policy_terms"].flatten()[index("terms")[chosen]].sum(1)
    return (
        features,
        convolved(of_threats, index("is_hot") > 0),
        chosen,
        convolved(of_moves, chosen),
        policy_terms,
    )


def test_the_loops_in_c_give_the_gradients_of_plain_pytorch(batch, model):
    tables = {
        name: ((table.detach() * PARTS[name][2]).round() / PARTS[name][2]).requires_grad_()
        for name, table in model.tables().items()
    }
    accumulator_slopes, queries = (
        torch.randn(batch.size, 2, BOTH) / 100,
        torch.randn(batch.size, 2 * BOTH) / 3,
    )
    accumulators = batch.accumulate(tables)
    marks, query_slopes = batch.rank(queries)
    table_slopes = batch.backward(accumulator_slopes, queries, 1)

    queries.requires_grad_()
    for row, example in enumerate(batch.examples):
        features, hot, chosen, convolved, policy_terms = plain_cells(
            cells_of(batch, example), tables, 1 / 64
        )
        sums = torch.stack([features.sum(0), hot.sum(0)])
        assert torch.allclose(accumulators[row], sums, atol=1.01 / 64)
        loss = (sums * accumulator_slopes[row]).sum()
        if example["best_cell"] >= 0:
            alone = policy_terms + features[chosen] @ queries[row, :BOTH]
            together = alone + (alone >= alone.max() - CONV_GAP) * (convolved @ queries[row, BOTH:])
            losses = -torch.stack([alone, together]).log_softmax(1)[
                :, chosen[: example["best_cell"] - 1].sum()
            ]
            assert torch.allclose(marks[row, :, 0], losses, atol=1e-3)
            loss = loss + losses.sum()
        loss.backward()
    plain = [queries, *(tables[name] for name in TABLES)]
    for ours, theirs in zip([query_slopes, *table_slopes], plain, strict=True):
        assert (ours - theirs.grad).norm() < 0.01 * theirs.grad.norm()


def integer_opinion(cells, example, parts):
    """The rounded model in the engine's own arithmetic."""
    features, hot, chosen, convolved, policy_terms = plain_cells(cells, parts, 1)
    inputs = (features.sum(0) >> 1).clamp(max=4095)
    bias = (
        parts["situation_bias"][example["situation"]] + parts["rule_bias"][example["rule_context"]]
    )
    first = ((parts["first"] @ inputs + bias) >> 10).clamp(0, 4095)
    second = ((parts["second"] @ first + parts["second_bias"]) >> 10).clamp(0, 4095)
    outputs = parts["outputs"] @ torch.cat([inputs, first, second]) + parts["output_bias"]
    values = torch.cat([first, ((hot >> 3).sum(0) >> 3).clamp(max=4095)])
    second_stage = ((parts["second_stage"] @ values + parts["second_stage_bias"]) >> 10).clamp(
        0, 4095
    )
    changes = (
        parts["second_stage_outputs"] @ torch.cat([values, second_stage])
        + parts["second_stage_output_bias"]
    )
    scores = (torch.stack([outputs[0], outputs[0] + changes[0]]) * 200 >> 18).clamp(-10000, 10000)
    query = ((parts["query"] @ first + parts["query_bias"]) >> 13).clamp(-127, 127)
    alone = policy_terms + (features[chosen] @ query[:BOTH] >> 4)
    best = alone.max() if len(alone) else 0
    together = alone + (alone >= best - CONV_GAP * 128) * (convolved @ query[BOTH:] >> 9)
    return scores.numpy(), torch.stack([alone, together]).numpy()


def engine_opinions(network, sighting, moves):
    """One for each kernel that this processor can run."""
    LIBRARY.opinion_of.restype = ctypes.c_bool
    opinions = []
    while True:
        opinion = np.zeros(1, OPINION)
        sighting_at, moves_at, opinion_at = (
            ctypes.c_void_p(a.ctypes.data) for a in (sighting, moves, opinion)
        )
        if not LIBRARY.opinion_of(
            network, len(opinions), sighting_at, moves_at, len(moves), opinion_at
        ):
            return opinions
        opinions.append(opinion[0])


def test_every_kernel_equals_the_rounded_model_on_held_out_positions(batch, model, tmp_path):
    network = network_file.encode(model.weights(), 9)
    (tmp_path / "network").write_bytes(network)
    rounded = network_file.read(tmp_path / "network")[0]
    parts = {
        name: torch.tensor(part * PARTS[name][2]).round().long() for name, part in rounded.items()
    }
    (logits, draw_logits, *uncertainty_logits), _ = model.head(
        batch.accumulate(model.tables()), batch
    )
    uncertainties = (8 * torch.stack(uncertainty_logits, 2).detach() + 18.5).clamp(-31, 31).numpy()
    assert logits.std() > 0.1 and (logits[1] - logits[0]).std() > 0.1
    for row, example in enumerate(batch.examples):
        cells = cells_of(batch, example)
        moves = cells["point"][cells["terms"][:, 0] != NOT_A_CHOICE]
        scores, policy = integer_opinion(cells, example, parts)
        assert scores / 200 == pytest.approx(logits[:, row].detach().numpy(), abs=0.1)
        opinions = engine_opinions(network, batch.sightings[row], moves)
        assert opinions
        for opinion in opinions:
            assert (opinion["stages"]["score"] == scores).all()
            assert opinion["stages"]["uncertainty"] == pytest.approx(uncertainties[:, row], abs=1.5)
            assert opinion["draw_share"] == pytest.approx(
                draw_logits[1, row].sigmoid().item(), abs=0.02
            )
            assert len(moves) < 2 or (opinion["policy"][:, moves] == policy).all()


def test_a_network_is_its_own_checkpoint():
    weights, generation = network_file.read(BUILT_IN)
    assert network_file.encode(Model(weights).weights(), generation) == BUILT_IN.read_bytes()


def test_the_search_trees_of_games_stored_by_version_1_are_read():
    """The stream checks each move of a branch as it follows it."""
    stream = Stream([ROOT / "tests/tools/stored-1.0.0.games"], StreamTerms(1, 1, 4, 1))
    batch = Batch(200)
    batch.draw(stream)
    assert stream.games == 3 and batch.examples["in_tree"].all()


def test_idle_units_start_afresh_without_changing_the_value(batch):
    weights = network_file.read(BUILT_IN)[0]
    for table in ("windows", "patterns"):
        weights[table][:, [3, VIEW_FEATURES + 3]] = 0
    weights["rule_bias"][:, 5] = weights["second_bias"][7] = -500
    model, idle = Model(weights), [3, BOTH + 5, BOTH + WIDTH + 7]

    def look():
        accumulators = batch.accumulate(model.tables())
        return model.head.values(accumulators, batch)[:, idle].std(0), model.head(
            accumulators, batch
        )[0].value

    spreads, before = look()
    assert not spreads.any() and revive(model, batch) >= 3
    spreads, after = look()
    assert (spreads > 0.02).all() and (after - before).abs().mean() < 0.02
