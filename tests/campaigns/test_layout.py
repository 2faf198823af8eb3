"""Lint rules for campaigns/ that neither ruff nor import-linter can state."""

import ast
from pathlib import Path

import pytest

import campaigns

ROOT = Path(campaigns.__file__).parent
MAY_HOLD_STATE = {"engine", "commands", "selectors"}


def lines_taking_state(source):
    """A helper may be handed the state, since only whoever holds it can call that helper."""
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if (isinstance(node, ast.Attribute) and node.attr == "state")
        or (isinstance(node, ast.Call) and ast.unparse(node.func) == "State")
    ]


@pytest.mark.parametrize("source", ["viewer.state.cards", "receipt.state", "State(campaign)"])
def test_the_rule_sees_each_way_to_the_state(source):
    assert lines_taking_state(source) == [1]


def test_only_commands_and_selectors_take_the_unfiltered_state():
    offences = [
        f"{path.relative_to(ROOT)}:{line}"
        for path in ROOT.rglob("*.py")
        if MAY_HOLD_STATE.isdisjoint(path.relative_to(ROOT).with_suffix("").parts)
        for line in lines_taking_state(path.read_text())
    ]

    assert offences == []


def test_templates_and_tests_lie_in_folders_named_for_an_app():
    apps = {path.name for path in ROOT.iterdir() if (path / "__init__.py").exists()}
    templates = {path.parent.name for path in (ROOT.parent / "templates").glob("*/*.*")}
    tests = {path.parent.name for path in Path(__file__).parent.glob("*/test_*.py")}

    assert templates <= apps
    # These three cut across all the apps.
    assert tests - apps == {"guards", "plugin", "secrets"}
