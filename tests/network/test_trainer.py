"""Needs PyTorch and `make tools`."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tools/network"))

import examples  # noqa: E402
import train  # noqa: E402
from cells import CellLayer  # noqa: E402
from model import WIDTH, Model  # noqa: E402

NOT_A_CHOICE = -32768


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    for rule in ("freestyle", "renju"):
        command = [
            examples.BUILD / "selfplay",
            "games",
            folder / rule,
            "150",
            rule,
            "15",
            "100",
            "1",
        ]
        subprocess.run(command, check=True)
    return sorted(folder.iterdir())


def run_trainer(folder, games):
    command = [sys.executable, "-B", train.__file__, folder, *games, "--generation", "7"]
    return subprocess.run([*command, "--epochs", "12"], capture_output=True, text=True)


@pytest.fixture(scope="module")
def trained(games, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    result = run_trainer(folder, games)
    assert result.returncode == 0, result.stderr
    return folder


def plain_lanes(data, example, tables):
    first = data.first_cells[example]
    cells = data.cells[first : first + data.records["cell_count"][example]]
    windows = tables[0][cells["rows"].astype(np.int64)].sum(1)
    own, enemy = tables[1][cells["patterns"].astype(np.int64)].unbind(1)
    return (windows + own + enemy.roll(WIDTH, 1)).clamp(0, 127 / 64), cells["merit"].copy()


def test_the_loops_in_c_give_the_gradients_of_plain_pytorch(games):
    torch.manual_seed(1)
    data = examples.load_examples(games)
    batch = np.flatnonzero(data.records["best_cell"] >= 0)[::200]
    tables = [(torch.randn_like(table) / 10).requires_grad_() for table in Model().tables()]
    pooled_slopes, queries = torch.randn(2, len(batch), 2 * WIDTH)
    layer = CellLayer(data, batch, tables)
    pooled = layer.pool()
    losses, _, query_slopes = layer.rank(queries)
    table_slopes = layer.backward(pooled_slopes, queries)

    queries.requires_grad_()
    for row, example in enumerate(batch):
        lanes, merits = plain_lanes(data, example, tables)
        logits = lanes @ queries[row] + torch.from_numpy(merits) / 128
        logits = logits.masked_fill(torch.from_numpy(merits == NOT_A_CHOICE), -torch.inf)
        loss = -logits.log_softmax(0)[data.records["best_cell"][example]]
        assert losses[row].item() == pytest.approx(loss.item(), abs=1e-3)
        assert torch.allclose(pooled[row], lanes.sum(0), atol=1e-3)
        (loss + lanes.sum(0) @ pooled_slopes[row]).backward()
    for ours, plain in zip([query_slopes, *table_slopes], [queries, *tables], strict=True):
        assert (ours - plain.grad).norm() < 0.005 * plain.grad.norm()


def test_training_lowers_the_loss_and_a_finished_run_only_exports_again(games, trained):
    history = torch.load(trained / "model.pt")["history"]
    assert history[-1][0]["value"] < 0.97 * history[0][0]["value"]
    assert (trained / "losses.png").read_bytes().startswith(b"\x89PNG")
    weights = (trained / "network.bin").read_bytes()
    assert "epoch" not in run_trainer(trained, games).stdout
    assert (trained / "network.bin").read_bytes() == weights


def test_the_engine_makes_of_exported_weights_what_the_model_does(
    games, trained, tmp_path, monkeypatch
):
    built_in, exported = (
        (folder / "network.bin").read_bytes() for folder in (ROOT / "engine/eval", trained)
    )
    assert len(built_in) == len(exported)
    program = Path(shutil.copy(examples.BUILD / "features", tmp_path))
    program.write_bytes(program.read_bytes().replace(built_in, exported))
    monkeypatch.setattr(examples, "BUILD", tmp_path)
    data, model = examples.load_examples(games), Model()
    model.load_state_dict(torch.load(trained / "model.pt")["model"])
    batch = data.part(held_out=True)
    tables = model.rounded_tables()
    context = (train.field(data, name, batch) for name in ("situation", "rule_context"))
    logits, queries = model.head(CellLayer(data, batch, tables).pool(), *context)
    assert logits.std() > 0.1
    assert torch.allclose(logits, train.field(data, "network_logit", batch), atol=0.04)
    for query, example in zip(queries, batch, strict=True):
        record = data.records[example]
        if record["best_cell"] >= 0:
            merit = plain_lanes(data, example, tables)[0][record["best_cell"]] @ query
            assert merit.item() == pytest.approx(record["network_merit"], abs=0.15)


def test_a_bad_file_is_named(tmp_path):
    (tmp_path / "notes").write_text("not a game\n")
    result = run_trainer(tmp_path, [tmp_path / "notes"])
    assert result.returncode == 1
    assert "notes: line 1 is not a self-play game" in result.stderr
