"""A session's events as a story in the present tense, for the timeline and the recap's draft."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from campaigns.engine.state import State
from campaigns.journal.recaps.events import Event, SessionEvents, events_of
from campaigns.journal.recaps.fights import Fight
from campaigns.journal.recaps.prose import card_name, opening, sentence, time_passed, verb
from campaigns.models import GameSession
from rules.game import AnyGame
from rules.words import listed
from sheets.models import Character

MAX_RECAP_LENGTH = 20_000
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&]|^[#+=-]|(?<=^\d)[.)]")
_RITUAL_NOTES = re.compile(r"(?<=\.) (?:Used up|Taken on trust|Waived): .*")
_RITUAL_ENDS = {"Works": ", and it takes hold", "Fails": ", but it comes apart"}


@dataclass(frozen=True)
class Moment:
    clock: int
    text: str
    fight: bool = False


@dataclass(frozen=True)
class Story:
    moments: tuple[Moment, ...]
    # What the party's purses gained in all.
    gold: int
    in_mid_fight: bool


@dataclass
class _NameList:
    """Cards found, or characters joining, one after another: they share one sentence."""

    clock: int
    # Who gets the cards, or nobody where these are characters joining.
    taker: str
    names: list[str] = field(default_factory=list)

    def describe(self) -> str:
        if self.taker:
            return f"{self.taker} comes away with {listed(self.names)}."
        return f"{listed(self.names)} {verb(self.names, 'join')} the party."


def _kinds_of_foe(state: State) -> set[str]:
    """A referee's own monster that comes alone may have a proper name, and so is left out."""
    starters = (thing for shelf in state.game.shelves for thing in shelf.starters().values())
    things = (thing for shelf in state.library().values() for thing in shelf.values())
    in_numbers = (thing for thing in things if getattr(thing, "appearing", 1) > 1)
    return {getattr(thing, "name", "") for thing in (*starters, *in_numbers)}


def story_of(state: State, session: GameSession) -> Story:
    events = events_of(session, state.game)
    builder = _StoryBuilder(events, state.game)
    for event in events.events:
        builder.add(event)
    kinds = _kinds_of_foe(state)
    fights = [part for part in builder.parts if isinstance(part, Fight) and part.foes]
    moments = []
    for part in builder.parts:
        if isinstance(part, Fight):
            text = part.describe(fights.index(part) if part.foes else 0, kinds)
            moments.append(Moment(part.clock, text, fight=True))
        elif isinstance(part, _NameList):
            moments.append(Moment(part.clock, part.describe()))
        else:
            moments.append(part)
    unfinished = builder.fight is not None and bool(builder.fight.foes) and not builder.fight.over
    return Story(tuple(moment for moment in moments if moment.text), builder.gold, unfinished)


def paragraphs(story: Story) -> list[str]:
    """A fight has a paragraph to itself."""
    found: list[str] = []
    for fight, moments in groupby(story.moments, lambda moment: moment.fight):
        texts = [moment.text for moment in moments]
        size = 1 if fight else 5
        found += (" ".join(texts[at : at + size]) for at in range(0, len(texts), size))
    return found


def _ritual(event: Event) -> str:
    deed = _RITUAL_NOTES.sub("", event.beats[0].text).removesuffix(".")
    endings = (_RITUAL_ENDS[beat.verdict] for beat in event.beats if beat.verdict in _RITUAL_ENDS)
    return deed + next(endings, "")


class _StoryBuilder:
    def __init__(self, session: SessionEvents, game: AnyGame) -> None:
        self._session = session
        self._game, self._milestones = game, game.milestones
        self._fights_are_ended = "fight ends" in game.milestones.values() and not game.is_beaten
        self.parts: list[Moment | Fight | _NameList] = []
        self.fight: Fight | None = None
        self.gold = 0
        self._left: set[str] = set()

    def add(self, event: Event) -> None:
        milestone = self._milestones.get(event.command)
        size_before = self._size()
        if milestone == "fight begins":
            self._current_fight(event)
        if event.is_ritual and event.beats:
            self._add_text(event, _ritual(event))
        self._arrivals(event)
        self._status_changes(event)
        self._belongings(event)
        if milestone == "fight ends" or not (self._fights_are_ended or self._foes_remain()):
            self._end_fight()
        if milestone == "quest ends":
            self._end_fight()
            self._quest(event)
        elif milestone == "last words":
            self._last_words(event)
        elif milestone == "advance" or event.is_quoted:
            self._add_text(event, event.text.replace("The referee reveals:", "A secret comes out."))
        elif event.is_story and event.beats:
            told = (beat.text if event.starred else opening(beat.text) for beat in event.beats)
            self._add_text(event, " ".join(" ".join(told).split()))
        elif event.starred and self._size() == size_before:
            self._add_text(event, self._quoted(event))

    def _size(self) -> tuple[int, int | None]:
        return len(self.parts), len(self.fight.sentences) if self.fight else None

    def _add_text(self, event: Event, text: str) -> None:
        if self.fight:
            self.fight.sentences.append(text)
        else:
            self.parts.append(Moment(event.clock, sentence(text)))

    def _current_fight(self, event: Event) -> Fight:
        if self.fight is None:
            self.fight = Fight(event.clock)
            self.parts.append(self.fight)
        return self.fight

    def _foes_remain(self) -> bool:
        return self.fight is not None and len(self.fight.felled) < len(self.fight.foes)

    def _end_fight(self) -> None:
        if self.fight:
            self.fight.over = True
        self.fight = None

    def _add_name(self, event: Event, taker: str, name: str) -> None:
        last = self.parts[-1] if self.parts else None
        if not isinstance(last, _NameList) or last.taker != taker:
            self.parts.append(last := _NameList(event.clock, taker))
        last.names.append(name)

    def _arrivals(self, event: Event) -> None:
        for row, _, gone in (*event.changed("removed"), *event.changed("hidden")):
            if character := self._session.characters.get(row):
                if character.foe and (not gone or (self.fight and row not in self.fight.foes)):
                    fight = self._current_fight(event)
                    fight.foes[row] = character.name
                    if gone and fight.resumed and character.status == "dead":
                        fight.felled[row] = ""
                elif character.foe and self.fight and not self._fights_are_ended:
                    if self._left_beaten(event, character):
                        self.fight.felled.setdefault(row, "")
                elif not (character.foe or character.removed):
                    self._party_arrival(event, character, gone=bool(gone))

    def _left_beaten(self, event: Event, foe: Character) -> bool:
        """The end of a fight takes away the standing too."""
        game = self._game
        if game.is_beaten and self._milestones.get(event.command) == "fight ends":
            return game.is_beaten(game.sheet.load(foe.sheet))
        return True

    def _party_arrival(self, event: Event, character: Character, *, gone: bool) -> None:
        """One who is removed and restored in the same session has never been away."""
        if gone:
            self._left.add(character.id)
        elif character.id not in event.restored:
            self._add_name(event, "", character.name)
        elif character.id not in self._left:
            self._add_text(event, f"{character.name} returns to the party")

    def _status_changes(self, event: Event) -> None:
        actor = self._session.characters.get(event.actor or "")
        for row, before, after in event.changed("status"):
            if (character := self._session.characters.get(row)) is None:
                continue
            name = character.name
            if character.foe:
                is_first_event = not self.parts
                fight = self._current_fight(event)
                fight.resumed |= is_first_event
                fight.foes[row] = name
                if after == "dead":
                    fight.felled[row] = actor.name if actor and not actor.foe else ""
                else:
                    fight.felled.pop(row, None)
            elif after == "dying":
                self._current_fight(event).dying[row] = name
            elif after == "dead":
                if self.fight:
                    self.fight.dying.pop(row, None)
                self._add_text(event, f"{name} falls, and does not get up")
            elif after == "retired":
                self._add_text(event, f"{name} leaves the adventuring life")
            elif before in ("dead", "retired"):
                back = "is brought back to life" if before == "dead" else "returns to the party"
                self._add_text(event, f"{name} {back}")

    def _belongings(self, event: Event) -> None:
        for row, before, after in event.changed("holder_id"):
            card, taker = event.cards.get(row), self._name_of(after)
            # The table may have heard it by another name, and then it is left out.
            if card and taker and card.name in event.text:
                if giver := self._name_of(before):
                    text = f"{card.name} passes from {giver} to {taker}."
                    self.parts.append(Moment(event.clock, text))
                else:
                    self._add_name(event, taker, card_name(card.kind, card.name))
        for row, _, met in event.changed("met"):
            if met and (goal := self._session.goals.get(row)):
                text = f"{goal.text[:1].lower()}{goal.text[1:]}"
                self._add_text(event, f"{goal.character.name} fulfils an ambition: {text}")
        self._count_gold(event)

    def _count_gold(self, event: Event) -> None:
        """What a character starts with is no winnings."""
        if self._milestones.get(event.command) == "kit":
            return
        characters, new = self._session.characters, {row for row, *_ in event.changed("removed")}
        for row, before, after in event.changed("gold"):
            if row in characters and row not in new and not characters[row].foe:
                self.gold += int(str(after)) - int(str(before))

    def _name_of(self, character: object) -> str:
        found = self._session.characters.get(str(character))
        return found.name if found and not found.foe else ""

    def _quest(self, event: Event) -> None:
        first, *rest = event.beats
        self._add_text(event, first.text)
        for verdict, beats in groupby(rest, lambda beat: beat.verdict):
            texts = [beat.text for beat in beats]
            everyone = self._session.characters.values()
            names = [c.name for text in texts for c in everyone if text.startswith(f"{c.name} ")]
            if verdict and len(names) == len(texts):
                self._add_text(event, f"{listed(names)} {verb(names, 'rise')} to {verdict.lower()}")
            else:
                self._add_text(event, " ".join(texts))

    def _last_words(self, event: Event) -> None:
        """They are often given after the fight has been ended, but belong in it."""
        last = self.parts[-1] if self.parts else None
        if isinstance(last, Fight):
            last.sentences.append(event.text)
        else:
            self._add_text(event, event.text)

    def _quoted(self, event: Event) -> str:
        if event.command == "note":
            words = " ".join(event.text.split())
            return f"As {event.by} puts it: “{words}”" if event.by else words
        # The arithmetic after the colon is not for reading aloud.
        beat = event.beats[0]
        deed = beat.text.partition(": ")[0].removesuffix(".")
        return f"{deed}: {beat.verdict.lower()}!" if beat.verdict else beat.text


def draft_recap(state: State, session: GameSession) -> str:
    """In Markdown."""
    story = story_of(state, session)
    ended = state.campaign.clock if session.ended_clock is None else session.ended_clock
    closing = []
    if passed := time_passed(ended - session.started_clock):
        closing.append(f"All this takes {passed}")
    if story.gold:
        change = "richer" if story.gold > 0 else "poorer"
        closing.append(f"The party is {abs(story.gold):,} gold {change}")
    if story.in_mid_fight:
        closing.append("And there we leave them, with the fight still on")
    parts = paragraphs(story) or ["It is a quiet evening, spent in talk."]
    parts.append(" ".join(map(sentence, closing)))
    return "\n\n".join(_MARKUP.sub(r"\\\g<0>", part) for part in parts if part)[:MAX_RECAP_LENGTH]
