"""An evening as a short list of moments, in the present tense of the log."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import groupby

from campaigns.journal.recaps.events import Event, SessionEvents
from campaigns.journal.recaps.fights import Fight
from campaigns.journal.recaps.prose import card_name, sentence, verb
from rules.game import AnyGame
from rules.words import listed
from sheets.models import Character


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
class _Gathering:
    """Things that happen one after another and belong in one sentence."""

    clock: int
    # Who gets the cards, or nobody where these are characters joining.
    taker: str
    names: list[str] = field(default_factory=list)

    def tell(self) -> str:
        if self.taker:
            return f"{self.taker} comes away with {listed(self.names)}."
        return f"{listed(self.names)} {verb(self.names, 'join')} the party."


def story_of(evening: SessionEvents, game: AnyGame, kinds: Collection[str]) -> Story:
    """`kinds` are the names of sorts of foe, as against the proper names of single ones."""
    teller = _StoryBuilder(evening, game)
    for event in evening.events:
        teller.hear(event)
    fights = [part for part in teller.parts if isinstance(part, Fight) and part.foes]
    moments = (
        Moment(part.clock, part.tell(fights.index(part) if part.foes else 0, kinds), fight=True)
        if isinstance(part, Fight)
        else part
        if isinstance(part, Moment)
        else Moment(part.clock, part.tell())
        for part in teller.parts
    )
    unfinished = teller.fight is not None and bool(teller.fight.foes) and not teller.fight.over
    return Story(tuple(moment for moment in moments if moment.text), teller.gold, unfinished)


def paragraphs(story: Story) -> list[str]:
    """A fight has a paragraph to itself."""
    found: list[str] = []
    for fight, moments in groupby(story.moments, lambda moment: moment.fight):
        texts = [moment.text for moment in moments]
        found += (
            texts if fight else (" ".join(texts[at : at + 5]) for at in range(0, len(texts), 5))
        )
    return found


class _StoryBuilder:
    def __init__(self, evening: SessionEvents, game: AnyGame) -> None:
        self._evening = evening
        self._milestones = game.milestones
        self._fights_are_ended = "fight ends" in game.milestones.values()
        self.parts: list[Moment | Fight | _Gathering] = []
        self.fight: Fight | None = None
        self.gold = 0
        self._left: set[str] = set()

    def hear(self, event: Event) -> None:
        milestone = self._milestones.get(event.command)
        told_before = len(self.parts), self.fight and len(self.fight.turns)
        if milestone == "fight begins":
            self._fighting(event)
        self._comings(event)
        self._fates(event)
        self._belongings(event)
        if milestone == "fight ends" or not (self._fights_are_ended or self._foes_stand()):
            self._end_fight()
        if milestone == "quest ends":
            self._end_fight()
            self._quest(event)
        elif milestone == "last words":
            self._last_words(event)
        elif milestone == "advance" or event.speaks_for_itself:
            self._say(event, event.text.replace("The referee reveals:", "A secret comes out."))
        elif event.starred and told_before == (
            len(self.parts),
            self.fight and len(self.fight.turns),
        ):
            self._say(event, self._quoted(event))

    def _say(self, event: Event, text: str) -> None:
        if self.fight:
            self.fight.turns.append(text)
        else:
            self.parts.append(Moment(event.clock, sentence(text)))

    def _fighting(self, event: Event) -> Fight:
        if self.fight is None:
            self.fight = Fight(event.clock)
            self.parts.append(self.fight)
        return self.fight

    def _foes_stand(self) -> bool:
        return self.fight is not None and len(self.fight.felled) < len(self.fight.foes)

    def _end_fight(self) -> None:
        if self.fight:
            self.fight.over = True
        self.fight = None

    def _gather(self, event: Event, taker: str, name: str) -> None:
        last = self.parts[-1] if self.parts else None
        if not isinstance(last, _Gathering) or last.taker != taker:
            self.parts.append(last := _Gathering(event.clock, taker))
        last.names.append(name)

    def _comings(self, event: Event) -> None:
        for row, _, gone in (*event.changed("removed"), *event.changed("hidden")):
            if character := self._evening.characters.get(row):
                if character.foe and (not gone or (self.fight and row not in self.fight.foes)):
                    fight = self._fighting(event)
                    fight.foes[row] = character.name
                    if gone and fight.resumed and character.status == "dead":
                        fight.felled[row] = ""
                elif character.foe and self.fight and not self._fights_are_ended:
                    self.fight.felled.setdefault(row, "")
                elif not (character.foe or character.removed):
                    self._coming(event, character, gone=bool(gone))

    def _coming(self, event: Event, character: Character, *, gone: bool) -> None:
        """One who is removed and restored in the same evening has never been away."""
        if gone:
            self._left.add(character.id)
        elif character.id not in event.restored:
            self._gather(event, "", character.name)
        elif character.id not in self._left:
            self._say(event, f"{character.name} returns to the party")

    def _fates(self, event: Event) -> None:
        actor = self._evening.characters.get(event.actor or "")
        for row, before, after in event.changed("status"):
            if (character := self._evening.characters.get(row)) is None:
                continue
            name = character.name
            if character.foe:
                first_news = not self.parts
                fight = self._fighting(event)
                fight.resumed |= first_news
                fight.foes[row] = name
                if after == "dead":
                    fight.felled[row] = actor.name if actor and not actor.foe else ""
                else:
                    fight.felled.pop(row, None)
            elif after == "dying":
                self._fighting(event).brushed[row] = name
            elif after == "dead":
                if self.fight:
                    self.fight.brushed.pop(row, None)
                self._say(event, f"{name} falls, and does not get up")
            elif after == "retired":
                self._say(event, f"{name} leaves the adventuring life")
            elif before in ("dead", "retired"):
                back = "is brought back to life" if before == "dead" else "returns to the party"
                self._say(event, f"{name} {back}")

    def _belongings(self, event: Event) -> None:
        characters = self._evening.characters
        for row, before, after in event.changed("holder_id"):
            card, taker = event.cards.get(row), self._name_of(after)
            # The table may have heard it by another name, and then it is left out.
            if card and taker and card.name in event.text:
                if giver := self._name_of(before):
                    self.parts.append(
                        Moment(event.clock, f"{card.name} passes from {giver} to {taker}.")
                    )
                else:
                    self._gather(event, taker, card_name(card.kind, card.name))
        for row, _, met in event.changed("met"):
            if met and (goal := self._evening.goals.get(row)):
                wish = f"{goal.text[:1].lower()}{goal.text[1:]}"
                self._say(event, f"{goal.character.name} fulfils an ambition: {wish}")
        for row, before, after in event.changed("gold"):
            if row in characters and not characters[row].foe:
                self.gold += int(str(after)) - int(str(before))

    def _name_of(self, character: object) -> str:
        found = self._evening.characters.get(str(character))
        return found.name if found and not found.foe else ""

    def _quest(self, event: Event) -> None:
        first, *rest = event.beats
        self._say(event, first.text)
        for verdict, beats in groupby(rest, lambda beat: beat.verdict):
            texts = [beat.text for beat in beats]
            everyone = self._evening.characters.values()
            names = [c.name for text in texts for c in everyone if text.startswith(f"{c.name} ")]
            if verdict and len(names) == len(texts):
                self._say(event, f"{listed(names)} {verb(names, 'rise')} to {verdict.lower()}")
            else:
                self._say(event, " ".join(texts))

    def _last_words(self, event: Event) -> None:
        """They are often given after the fight has been ended, but belong in it."""
        last = self.parts[-1] if self.parts else None
        if isinstance(last, Fight):
            last.turns.append(event.text)
        else:
            self._say(event, event.text)

    def _quoted(self, event: Event) -> str:
        if event.command == "note":
            words = " ".join(event.text.split())
            return f"As {event.by} puts it: “{words}”" if event.by else words
        # The arithmetic after the colon is not for reading aloud.
        beat = event.beats[0]
        deed = beat.text.partition(": ")[0].removesuffix(".")
        return f"{deed}: {beat.verdict.lower()}!" if beat.verdict else beat.text
