from pathlib import Path

import pytest

from campaigns.web import rate_limit
from tests.campaigns.guards.world import World


@pytest.fixture
def world(db, monkeypatch):
    """With no limit on pace, which would answer in place of whatever is being tried."""
    monkeypatch.setattr(rate_limit, "BURST", 10**6)
    return World()


@pytest.fixture
def agrees_with(tmp_path):
    """Compare rows of cells with a table that is kept here, below its lines of explanation."""

    def compare(name, rows):
        kept = (Path(__file__).parent / name).read_text(encoding="utf-8")
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        head, _, table = kept.partition("\n\n")
        (tmp_path / name).write_text(f"{head}\n\n" + "\n".join(lines) + "\n", encoding="utf-8")
        were, are = ({" ".join(x.split()) for x in some} for some in (table.splitlines(), lines))
        changes = [f"- {line}" for line in were - are] + [f"+ {line}" for line in are - were]
        shown = "\n".join(sorted(changes, key=lambda line: line[2:]))
        assert not shown, f"If these are right, copy {tmp_path / name} over {name}:\n{shown}"

    return compare
