"""Holds the built objects to the layout of docs/development.md."""

import graphlib
import subprocess
from pathlib import Path

import pytest
from test_tools import BUILD, ROOT

LAYERS = ["engine", "api", "server"]


@pytest.fixture(scope="module")
def symbols():
    """For each source file, what it defines and what it needs."""
    found = {}
    for source in (path for layer in LAYERS for path in (ROOT / layer).rglob("*.c")):
        name = source.relative_to(ROOT)
        if "tablegen" in name.parts:
            continue
        listing = subprocess.check_output(
            ["nm", "-gP", BUILD / "obj" / name.with_suffix(".o")], text=True
        )
        kinds = dict(line.split()[:2] for line in listing.splitlines())
        needed = {symbol for symbol, kind in kinds.items() if kind == "U"}
        found[name] = (set(kinds) - needed, needed)
    return found


@pytest.fixture(scope="module")
def calls(symbols):
    return {
        name: {other for other, (defined, _) in symbols.items() if defined & needed}
        for name, (_, needed) in symbols.items()
    }


def test_no_files_call_each_other_in_a_circle(calls):
    order = list(graphlib.TopologicalSorter(calls).static_order())
    assert order.index(Path("engine/board/board.c")) < order.index(Path("server/cli/main.c"))


def test_calls_point_from_the_server_down_to_the_engine(calls):
    for caller, called in calls.items():
        assert all(
            LAYERS.index(other.parts[0]) <= LAYERS.index(caller.parts[0]) for other in called
        ), caller


def test_only_the_engine_searches_or_makes_tables(symbols):
    private = {"search_run", "level_search", "solve_run", "tt_create", "builtin_network"}
    users = {name.parts[0] for name, (_, needed) in symbols.items() if needed & private}
    assert users == {"engine"}
