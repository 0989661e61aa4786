"""These tests need PyTorch and `make tools`."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tools/train"))

from batch import BUILD  # noqa: E402


@pytest.fixture(scope="session")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    for rule, size in (("freestyle", "15"), ("renju", "15"), ("caro6", "20")):
        subprocess.run(
            [BUILD / "selfplay", "games", folder / rule, "44", rule, size, "600", "1"], check=True
        )
    return sorted(folder.iterdir())
