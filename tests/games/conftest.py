import re
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

import pytest

from campaigns.engine.catalogue import commands_of, commands_with_odds
from rules.games import all_games
from tests.games.search import scout

MANUAL = Path(__file__).parents[2] / "docs" / "adding-a-game.md"
EXAMPLE = "the manual's example"


@cache
def example():
    (source,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    module = sys.modules["manual_example"] = ModuleType("manual_example")
    exec(compile(source, MANUAL, "exec"), vars(module))
    return module.GAME


@pytest.fixture(scope="module", params=[*all_games(), EXAMPLE])
def game(request):
    if request.param != EXAMPLE:
        yield all_games()[request.param]
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(all_games(), example().key, example())
        commands_with_odds.cache_clear()
        yield example()
    commands_of.cache_clear()
    commands_with_odds.cache_clear()


@cache
def _walk(key):
    return scout(all_games()[key])


@pytest.fixture
def walk(game):
    return _walk(game.key)
