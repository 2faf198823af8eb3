"""Characters' notes, hidden foes, the bestiary and prepared fights, and any move of the game."""

from campaigns.engine.catalogue import commands_of
from campaigns.live.form_decoding import decode_form
from campaigns.play.selectors import api_values
from tests.campaigns.secrets.playing import PLAYERS, TABLE, NothingToDo, readable, step
from tests.games.controls import Offer, posted, taps_in


@readable
def characters(play):
    for seat in play.seats(character__removed=False):
        character = seat.character
        if not character.hidden:
            yield TABLE, character.name
            for portrait in character.portraits.filter(removed=False):
                yield TABLE, play.pictures[portrait.picture_id]
        if seat.member:
            yield [seat.member.name], character.notes


def a_foe(play, **conditions):
    foes = play.seats(character__foe=True, character__removed=False, **conditions)
    return play.pick(foes).character_id


def known_as(play, *names):
    """Whichever of these commands the game has."""
    return play.pick(name for name in names if name in commands_of(play.campaign.game))


def _note_the_foes(play):
    play.ids["character"] = [seat.character_id for seat in play.seats()]


@step(2, first=3)
def add_a_foe(play):
    command = known_as(play, "improvise_foes", "add_foe")
    play.do(command, name=play.word("a foe’s name"), hidden=play.chance(0.7))
    _note_the_foes(play)


@step(3)
def rename_a_foe(play):
    play.do("rename_character", character=a_foe(play), name=play.word("a foe’s new name"))


@step(2, shows=True)
def reveal_a_foe(play):
    command = known_as(play, "reveal_foe", "show_foe")
    play.do(command, character=a_foe(play, character__hidden=True))


@step(2, shows=True)
def hide_a_foe(play):
    foe = a_foe(play, character__hidden=False)
    play.do(known_as(play, "hide_foe", "foe_vanishes"), character=foe)
    play.do("rename_character", character=foe, name=play.word("a name given in hiding"))


@step(2, first=1)
def write_on_a_foe(play):
    command = play.pick(("write_notes", "write_gear", "add_goal"))
    play.do(command, character=a_foe(play), text=play.word(f"a foe’s secret from {command}"))


@step(first=2)
def portray_a_foe(play):
    play.add_picture("a foe’s portrait", "set_portrait", character=a_foe(play))


@step(first=1)
def equip_a_foe(play):
    name, note = (play.word(f"the {part} of a foe’s gear") for part in ("name", "note"))
    gear = play.do("add_gear", character=a_foe(play), name=name, count=2, note=note)["gear"]
    play.do(play.pick(("use_gear", "drop_gear")), gear=gear)
    play.ids["gear"].append(gear)


@step(first=1)
def write_notes(play):
    player = play.pick(PLAYERS)
    notes = play.word("a character’s notes")
    play.do("write_notes", by=player, character=play.heroes[player], text=notes)


@step(0.5, shows=True)
def lend_a_character(play):
    borrower = play.pick((None, *(play.people[name].member.id for name in PLAYERS)))
    play.do("lend_character", character=play.pick(play.heroes.values()), member=borrower)


@step(shows=True)
def remove_or_restore_someone(play):
    if gone := play.seats(character__removed=True):
        play.do("restore_character", removed=play.pick(gone).character_id)
    else:
        play.do("remove_character", character=play.pick(play.seats()).character_id)


def _in_kiwf(play):
    if play.campaign.game != "kiwf":
        raise NothingToDo


def _name_and_notes(play, what):
    return {part: play.word(f"the {part} of {what}") for part in ("name", "text")}


@step(0.5, first=1)
def prepare_a_fight(play):
    _in_kiwf(play)
    monster = play.do("add_to_library", shelf="monsters", thing=_name_and_notes(play, "a monster"))
    groups = [{"monster": monster["id"], "hidden": True, "arrives": at} for at in (1, 2)]
    thing = _name_and_notes(play, "a prepared fight") | {"groups": groups}
    fight = play.do("add_to_library", shelf="fights", thing=thing)
    play.notes["fights"][fight["id"]] = monster["id"]
    play.ids["key"] += [monster["id"], fight["id"]]


@step()
def rewrite_a_monster(play):
    monster = play.pick(play.notes["fights"].values())
    play.do(
        "edit_in_library", shelf="monsters", id=monster, thing=_name_and_notes(play, "a monster")
    )


@step(0.5, first=1)
def propose(play):
    _in_kiwf(play)
    player, thing = play.pick(PLAYERS), _name_and_notes(play, "a proposal")
    play.ids["key"] += [
        play.do("propose_for_library", by=player, shelf="abilities", thing=thing)["id"]
    ]
    play.tell([player], thing)


@step(2)
def start_or_end_a_fight(play):
    if play.notes["fights"] and play.chance(0.3):
        play.do("start_fight", fight=play.pick(play.notes["fights"]))
        _note_the_foes(play)
    else:
        play.do(known_as(play, "start_fight", "end_fight"))


@step(2)
def roll_initiative(play):
    play.do(known_as(play, "roll_initiative"))


@step(2)
def hold_a_contest(play):
    _in_kiwf(play)
    rivals = [a_foe(play), *play.heroes.values()]
    play.do("call_contest", characters=rivals, trait="brains")
    if play.chance(0.5):
        play.do("settle_contest")


@step(12, shows=True)
def make_a_move(play):
    """Any button of the game's own that the table or a sheet offers."""
    seat = play.pick(play.seats(character__removed=False))
    is_a_players = seat.member and not seat.member.referee
    by = seat.member.name if is_a_players and play.chance(0.5) else "referee"
    viewer = play.people[by].viewer
    view = (
        api_values.sheet(viewer, seat.character_id)
        if play.chance(0.6)
        else api_values.table(viewer)
    )
    offers = {}
    for tap, form in taps_in(view):
        if tap.command in viewer.game.moves_by_name:
            offers.setdefault(tap.command, []).append(Offer(by == "referee", tap, form))
    offer = play.pick(offers[play.pick(offers)])
    order = decode_form(play.campaign.game, posted(offer, play.random))
    play.do(order.pop("command"), by=by, **order)
    _note_the_foes(play)
