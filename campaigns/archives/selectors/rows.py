"""The rows that go into an archive: a whole campaign for a referee, a character for its player."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Model

from campaigns.cards.selectors.faces import known_face
from campaigns.engine.archive_tables import ArchiveTable
from campaigns.engine.db.bulk import Row, read_rows
from campaigns.engine.viewer import Viewer
from campaigns.models import Campaign, Member, Seat, Shelved
from campaigns.play.selectors.characters import owns
from rules.cards.lore import EVERYONE, Knowledge
from rules.clock import FIRST_MORNING
from rules.refusal import NotFound
from rules.table import Creature
from sheets.creatures import creature_columns
from sheets.designs import lore_of
from sheets.models import Card, Character, Deck, Goal, Picture, Portrait

# Gives these columns of a table's rows.
RowSource = Callable[[ArchiveTable, Sequence[str]], Iterable[Row]]


def whole_campaign(viewer: Viewer) -> RowSource:
    viewer.refuse_players("export the whole campaign")
    return lambda table, names: read_rows(table.rows_of(viewer.state.campaign), names)


def exportable_characters(viewer: Viewer) -> list[Creature[Any]]:
    return [c for c in viewer.table.creatures.values() if not c.foe and owns(viewer, c.id)]


def one_character(viewer: Viewer, key: str) -> tuple[str, RowSource]:
    """Its name, and a campaign without a table that holds it as its player knows it."""
    creature = next((c for c in exportable_characters(viewer) if c.id == key), None)
    if creature is None:
        raise NotFound("You have no such character at this table.")
    rows = _solo_campaign_rows(viewer, creature)

    def source(table: ArchiveTable, names: Sequence[str]) -> Iterable[Row]:
        found = (row for row in rows if isinstance(row, table.model))
        return ([getattr(row, name) for name in names] for row in found)

    return creature.name, source


def _solo_campaign_rows(viewer: Viewer, creature: Creature[Any]) -> list[Model]:
    state, game, key = viewer.state, viewer.game, creature.id
    original = state.seats[key].character
    made = {"created_at": original.created_at}
    deck = Deck()
    campaign = Campaign(
        name="On your own",
        game=game.key,
        solo=True,
        deck=deck,
        options=state.campaign.options,
        scene=game.scene.dump(game.scene.type()),
        clock=FIRST_MORNING,
        played_at=original.created_at,
        **made,
    )
    member = Member(campaign=campaign, name=viewer.member.name, referee=True, founder=True, **made)
    moved = replace(creature, sheet=game.for_transfer(creature.sheet), hidden=False)
    character = Character(id=key, notes=original.notes, **creature_columns(moved, game), **made)
    goals: list[Goal] = state.goals.get(key, [])
    cards = [_card(viewer, c, key, deck) for c in state.cards.values() if c.holder_id == key]
    portraits: list[Portrait] = [state.portraits[key]] if key in state.portraits else []
    pictured: list[Card | Portrait] = [*cards, *portraits]
    pictures = list(Picture.objects.filter(id__in=[one.picture_id for one in pictured]))
    for picture in pictures:
        picture.deck = deck
    # Its abilities may be the library's, and it will need more of them as it grows.
    shelves = [shelf.key for shelf in game.shelves if not shelf.secret]
    library: list[Shelved] = list(
        state.campaign.library.filter(shelf__in=shelves, removed=False, proposed_by=None)
    )
    for shelved in library:
        shelved.campaign = campaign
    seat = Seat(campaign=campaign, character=character, member=member, place=1)
    return [deck, campaign, member, character, seat, *goals, *pictured, *pictures, *library]


def _card(viewer: Viewer, card: Card, holder: str, deck: Deck) -> Card:
    """Whoever imports it reads all of it, so a player's has nothing on it that they do not know."""
    lore = lore_of(card)
    copy = Card(
        id=card.id,
        created_at=card.created_at,
        deck=deck,
        kind=card.kind,
        name=card.name,
        text=card.text,
        gold=card.gold,
        weight=card.weight,
        picture_id=card.picture_id,
        holder_id=holder,
        spent=card.spent,
        attuned_to_id=holder if card.attuned else None,
        wielded_by_id=holder if card.wielded else None,
        learned=[holder] if holder in lore.learned else [],
    )
    if viewer.referee:
        copy.secret, copy.design = card.secret, card.design
        copy.told = {what: [holder] for what, to in lore.told.items() if {holder, EVERYONE} & {*to}}
    elif card.kind != Card.Kind.HANDOUT:
        knowledge, design = Knowledge.of(lore, {holder}), viewer.state.design_of(card)
        face, codec = known_face(viewer.state, card, knowledge), viewer.game.cards.design
        believed = (p for p in design.properties if knowledge.reads(p))
        known = codec.type(
            grip=design.grip,
            charges=face.most_charges,
            medium=face.medium,
            true_name=face.true_name,
            needs=design.needs if face.needs else (),
            checks=face.checks,
            properties=tuple(
                replace(p, shows="open", part="card")
                for p in believed
                if not knowledge.sees_through(p)
            ),
        )
        copy.design = codec.dump(known)
    return copy
