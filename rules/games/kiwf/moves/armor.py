"""Owning and wearing armor, and correcting its dice."""

from dataclasses import replace

from rules.games.kiwf.armor import ArmorDice, ArmorPips, Piece
from rules.games.kiwf.engine.damage import mend_armor_die, spend_armor_die
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play
from rules.log import Die
from rules.moves import Id, Name, OnCharacter, play_move
from rules.refusal import Refusal, refuse_if_stale
from rules.words import counted

MAX_PIECES = 12


def piece_text(piece: Piece) -> str:
    return f"{piece.name} ({counted(piece.dice, 'die')} of {counted(piece.pips, 'pip')})"


def _piece(fighter: Fighter, piece_id: str) -> Piece:
    for piece in fighter.sheet.armor:
        if piece.id == piece_id:
            return piece
    raise Refusal(f"{fighter.name} has no such armor.", field="piece")


def _swap(fighter: Fighter, old: Piece | None, new: Piece | None) -> None:
    pieces = [new if piece is old else piece for piece in (*fighter.sheet.armor, None)]
    fighter.sheet = replace(fighter.sheet, armor=tuple(filter(None, pieces)))
    if old and old.id in fighter.spent_armor:
        fighter.spent_armor[old.id] = min(fighter.spent_armor[old.id], new.dice if new else 0)
    fighter.refresh()


class NewArmor(OnCharacter):
    name: Name
    dice: ArmorDice
    pips: ArmorPips


@play_move()
def add_armor(play: Play, args: NewArmor) -> None:
    """Put on a new piece of armor."""
    fighter = play.named(args.character)
    if len(fighter.sheet.armor) >= MAX_PIECES:
        raise Refusal(f"A sheet has room for {MAX_PIECES} pieces of armor. Remove one first.")
    piece = Piece(play.table.new_id(), args.name, args.dice, args.pips)
    _swap(fighter, None, piece)
    play.say(
        f"{fighter.name} puts on {piece_text(piece)}, for an armor penalty of {fighter.penalty}.",
        fighter,
        dice=[Die(piece.pips, look="armor")] * piece.dice,
    )
    play.answer(piece=piece.id)


class OnPiece(OnCharacter):
    piece: Id


class Wear(OnPiece):
    worn: bool = True


@play_move()
def wear_armor(play: Play, args: Wear) -> None:
    """Put a piece of armor on, or take it off. Its spent dice stay spent."""
    fighter = play.named(args.character)
    piece = _piece(fighter, args.piece)
    if piece.worn == args.worn:
        raise Refusal(f"{piece.name} is {'on' if piece.worn else 'off'} already.")
    _swap(fighter, piece, replace(piece, worn=args.worn))
    verb = "puts on" if args.worn else "takes off"
    text = f"{fighter.name} {verb} {piece.name}, for an armor penalty of {fighter.penalty}."
    play.say(text, fighter)


class ChangeArmor(OnPiece):
    name: Name | None = None
    dice: ArmorDice | None = None
    pips: ArmorPips | None = None
    version: Id | None = None


@play_move()
def correct_armor(play: Play, args: ChangeArmor) -> None:
    """Change the name, the dice or the pips of a piece of armor."""
    fighter = play.named(args.character)
    old = _piece(fighter, args.piece)
    refuse_if_stale(args.version, piece_text(old))
    new = replace(
        old, name=args.name or old.name, dice=args.dice or old.dice, pips=args.pips or old.pips
    )
    if new == old:
        raise Refusal("That is what the sheet says already.")
    _swap(fighter, old, new)
    play.say(f"{fighter.name}’s {piece_text(old)} is now {piece_text(new)}.", fighter)


@play_move()
def remove_armor(play: Play, args: OnPiece) -> None:
    """Take a piece of armor off the sheet."""
    fighter = play.named(args.character)
    piece = _piece(fighter, args.piece)
    _swap(fighter, piece, None)
    play.say(f"{fighter.name} parts with {piece_text(piece)}.", fighter)


class OneArmorDie(OnCharacter):
    face: ArmorPips


@play_move()
def lose_armor_die(play: Play, args: OneArmorDie) -> None:
    """Spend the armor die with that face."""
    fighter = play.active(args.character)
    if args.face not in fighter.armor_faces:
        raise Refusal(f"{fighter.name} has no armor die showing {args.face}.", field="face")
    spend_armor_die(fighter, args.face)
    lost = Die(args.face, look="armor", mark="lost")
    play.say(f"{fighter.name} loses an armor die.", fighter, dice=(lost,))


@play_move()
def regain_armor_die(play: Play, args: OneArmorDie) -> None:
    """Get back one spent armor die with that face."""
    fighter = play.active(args.character)
    if not mend_armor_die(fighter, args.face):
        raise Refusal(f"{fighter.name} has no spent armor die showing {args.face}.", field="face")
    back = Die(args.face, look="armor")
    play.say(f"{fighter.name} gets an armor die back.", fighter, dice=(back,))


class FirstDie(OnCharacter):
    face: ArmorPips | None = None


@play_move()
def spend_armor_first(play: Play, args: FirstDie) -> None:
    """Choose which armor dice meet attacks first. With no face, the highest do."""
    fighter = play.active(args.character)
    fighter.sheet = replace(fighter.sheet, armor_first=args.face)
    which = f"armor dice showing {args.face}" if args.face else "the highest armor dice"
    play.say(f"{fighter.name} will spend {which} first.", fighter)
