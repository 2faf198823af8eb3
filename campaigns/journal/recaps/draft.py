"""The draft of a session's recap, in Markdown."""

import re

from campaigns.engine.state import State
from campaigns.journal.recaps.events import events_of
from campaigns.journal.recaps.prose import sentence, time_passed
from campaigns.journal.recaps.story import Story, paragraphs, story_of
from campaigns.models import GameSession

MAX_LENGTH = 20_000
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&]|^[#+=-]|(?<=^\d)[.)]")


def story(state: State, session: GameSession) -> Story:
    kinds = {
        getattr(thing, "name", "") for shelf in state.library().values() for thing in shelf.values()
    }
    return story_of(events_of(session, state.game), state.game, kinds)


def draft_recap(state: State, session: GameSession) -> str:
    told = story(state, session)
    ended = state.campaign.clock if session.ended_clock is None else session.ended_clock
    closing = []
    if passed := time_passed(ended - session.started_clock):
        closing.append(f"All this takes {passed}")
    if told.gold:
        closing.append(
            f"The party is {abs(told.gold):,} gold {'richer' if told.gold > 0 else 'poorer'}"
        )
    if told.in_mid_fight:
        closing.append("And there we leave them, with the fight still on")
    parts = [
        *(paragraphs(told) or ["It is a quiet evening, spent in talk."]),
        " ".join(map(sentence, closing)),
    ]
    return "\n\n".join(_MARKUP.sub(r"\\\g<0>", part) for part in parts if part)[:MAX_LENGTH]
