"""Whatever is played, nobody gets a word that they have had no right to. See `playing.py`."""

import os

import pytest

from campaigns.web import request_limits
from rules.games import all_games
from tests.campaigns.secrets.playing import TABLE, Play
from tests.campaigns.secrets.sweeping import Sweep

ROUNDS, STEPS = 2, 70
GAMES = ("kiwf", "brimstone", "kiwf", *sorted(all_games()))
SEEDS = range(*map(int, os.environ.get("KIWF_SEEDS", "0:3").split(":")))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_secret_reaches_anyone_without_the_right_to_it(db, monkeypatch, seed):
    monkeypatch.setattr(request_limits, "BURST", 10**6)
    play = Play("kiwf" if seed % 2 == 0 else GAMES[seed // 2 % len(GAMES)], seed)
    sweep = Sweep(play, seed)

    play.begin()
    for _ in range(ROUNDS):
        for _ in range(STEPS):
            play.go_on()
            sweep.push(3)
        for viewer in TABLE:
            sweep.everything(viewer)

    assert not play.leaks, "\n".join(map(str, [*play.leaks.values(), *play.history]))
