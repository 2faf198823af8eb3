"""Cards: undealt, held, shown and sold, with secret sides, properties, curses and clues."""

from campaigns.models import Change
from sheets.models import Card, Deck
from tests.campaigns.secrets.playing import PLAYERS, TABLE, readable, step

PASS = {"faces": [1], "roll_rest": True}


def a_card(play, **conditions):
    """More often than not one of the first, so that much happens to the same few."""
    cards = Card.objects.filter(deck=play.campaign.deck_id, removed=False, **conditions)
    return play.pick(cards.order_by("created_at")[: play.pick((2, 4, 50))])


def face_of(play, card):
    opened = [p for p in card.design.get("properties", ()) if p["shows"] == "open"]
    return card.name, card.text, opened, play.pictures.get(card.picture_id)


def _on_show_by_choice(card):
    """A card that has moved since it was shown is on show only among the party."""
    changes = Change.objects.filter(row=card.id, field__in=("shown", "holder_id", "place"))
    return changes.filter(entry=changes.latest("id").entry_id, field="shown").exists()


@readable
def cards(play):
    party = {seat.character_id for seat in play.seats(character__foe=False, character__removed=0)}
    for card in Card.objects.filter(deck=play.campaign.deck_id, removed=False):
        design, learned = card.design, play.players_of(card.learned)
        told = {what: play.players_of(whom) for what, whom in card.told.items()}
        readers = set()
        if card.holder_id in party:
            yield TABLE, card.name
            readers = play.players_of([card.holder_id]).union(*told.values())
        if card.place != "deck" or (card.shown and (readers or _on_show_by_choice(card))):
            readers = set(TABLE)
        if card.kind == "ritual":
            readers |= learned
            yield TABLE if card.learned or card.offers else (), card.name
            for character, reached in card.stages.items():
                yield play.players_of([character]), design["stages"][:reached]
        yield readers, face_of(play, card)
        yield readers & told.get("true_name", set()), design.get("true_name")
        yield readers & told.get("cure", set()), design.get("curse")
        for one in design.get("properties", ()):
            by_holding = learned if one["shows"] in ("held", "false") else set()
            yield readers & (by_holding | told.get(one["id"], set())), one


def _writing(play):
    return {part: play.word(f"a card’s {part}") for part in ("name", "text", "secret")}


def _property(play, shows):
    one = {part: play.word(f"the {part} of a {shows} property") for part in ("name", "text")}
    if play.campaign.game == "kiwf":
        one["boosts"] = [{"to": "attack_dice", "amount": 1}]
    return one | {"shows": shows}


@step(first=2)
def write_an_item(play):
    design = {
        "true_name": play.word("a true name"),
        "curse": {"cure": play.word("a cure")},
        "properties": [_property(play, shows) for shows in ("open", "held", "hidden", "false")],
    }
    play.do("create_card", kind="item", gold=10, design=design, **_writing(play))


@step(0.5, first=1)
def write_a_ritual(play):
    trait = "brains" if play.campaign.game == "kiwf" else ""
    design = {"stages": [{"text": play.word("a clue"), "trait": trait} for _ in range(3)]}
    play.do("create_card", kind="ritual", design=design, **_writing(play))


@step(0.5, first=1)
def write_a_handout(play):
    play.do("create_card", kind="handout", **_writing(play))


@step(6)
def edit_a_card(play):
    card, changes = a_card(play), play.some(**_writing(play))
    if card.kind == "item" and play.chance(0.5):
        kept = card.design.get("properties", ())
        properties = [_property(play, one["shows"]) | {"id": one["id"]} for one in kept]
        changes["design"] = {"true_name": play.word("a true name"), "properties": properties}
    play.do("edit_card", card=card.id, **changes)


@step(first=1)
def illustrate_a_card(play):
    play.add_picture("a card’s picture", "set_card_picture", card=a_card(play).id)


@step(4, shows=True, first=2)
def deal_a_card(play):
    taker = play.pick(play.seats(character__removed=False, character__foe=play.chance(0.25)))
    play.do("give_card", card=a_card(play).id, character=taker.character_id)


@step(3, shows=True)
def show_a_card(play):
    card = a_card(play)
    play.do("show_card", card=card.id, shown=not card.shown)


@step(4, shows=True)
def take_a_card_away(play):
    card = a_card(play, **play.pick(({"shown": True}, {"holder__isnull": False}, {})))
    play.do("take_card", card=card.id)
    play.do("edit_card", card=card.id, **_writing(play))


@step(2, shows=True)
def put_a_card_down(play):
    play.do("put_card", card=a_card(play).id, place=play.pick(("loot", "stash", "shop", "shop")))


@step(shows=True)
def clear_up(play):
    play.do(play.pick(("leave_loot", "stash_loot", "loot_dead", "leave_dead", "unstock_shop")))


@step(shows=True)
def discard_or_restore_a_card(play):
    gone = Card.objects.filter(deck=play.campaign.deck_id, removed=True).order_by("created_at")
    if gone and play.chance(0.6):
        play.do("restore_card", card=play.pick(gone).id)
    else:
        play.do("discard_card", card=a_card(play).id)


@step(0.5)
def copy_a_card(play):
    play.do("duplicate_card", card=a_card(play).id)


@step(2, shows=True)
def attune(play):
    play.do("attune_card", card=a_card(play, kind="item", holder__isnull=False).id)


@step(3, shows=True)
def reveal_on_a_card(play):
    card, who = a_card(play, kind="item"), play.pick((None, *play.heroes.values()))
    parts = {"true_name": card.design.get("true_name"), "cure": card.design.get("curse")}
    parts |= {one["id"]: one for one in card.design.get("properties", ())}
    what = play.pick(parts)
    play.do("reveal_on_card", card=card.id, what=what, character=who)
    # Whoever is told anything is shown the card, with all that they have learned of it.
    play.tell(play.players_of([who or "*"]), (face_of(play, card), parts[what]))


@step(0.5, shows=True)
def lift_a_curse(play):
    play.do("lift_curse", card=a_card(play, kind="item").id)


def _unseen(play, character):
    player = play.pick(sorted(play.players_of([character])))
    by, audience = play.pick((("referee", "secret"), ("referee", "private"), (player, "blind")))
    return {"by": by, "audience": audience, **PASS}


@step(2)
def study_unseen(play):
    card = a_card(play, kind="item", holder__foe=False)
    play.do("study_card", card=card.id, **_unseen(play, card.holder_id))


@step(2, shows=True, first=1)
def give_a_clue(play):
    who = play.pick((None, *play.heroes.values()))
    play.do("open_stage", card=a_card(play, kind="ritual").id, character=who)


@step(2)
def follow_a_clue_unseen(play):
    card = a_card(play, kind="ritual")
    who = play.pick(hero for hero in play.heroes.values() if hero in card.stages)
    play.do("follow_clue", card=card.id, character=who, **_unseen(play, who))


@step(0.5, shows=True)
def teach(play):
    pupil, fee = play.heroes[play.pick(PLAYERS)], play.pick((0, 5))
    play.do("teach_ritual", card=a_card(play, kind="ritual").id, character=pupil, fee=fee)


@readable
def shop(play):
    if (found := Deck.objects.get(id=play.campaign.deck_id).customs.get("shop", {})).get("open"):
        yield TABLE, found["name"]


@step(first=1)
def name_the_shop(play):
    play.do("set_shop", name=play.word("a shop’s name"))


@step(2, shows=True)
def open_or_close_the_shop(play):
    play.do("set_shop", open=play.chance(0.4))


@step()
def price_a_card(play):
    play.do("price_card", card=a_card(play).id, price=play.random.randint(1, 9))
