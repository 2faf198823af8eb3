"""The sheet below the fold: abilities, armor, conditions, and corrections."""

from collections.abc import Iterator

from rules.cache import cached
from rules.controls import Choice, Form, Input, primary, tap, version_input
from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.armor import Armor, Piece
from rules.games.kiwf.descriptions import ability_text, condition_text, duration_text
from rules.games.kiwf.effects import CHANGED, LASTS, STATES
from rules.games.kiwf.engine import progression
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Roster
from rules.games.kiwf.library import ABILITIES, ARMOR, WEAPONS
from rules.games.kiwf.moves.armor import piece_text
from rules.games.kiwf.moves.checks import call_text
from rules.games.kiwf.state import Known
from rules.games.kiwf.views.combat import action_control
from rules.games.kiwf.views.inputs import by_name, labels_of, shown_traits
from rules.inputs import choices, number
from rules.log import Die
from rules.refusal import version_of
from rules.view_model import replace
from rules.widgets import Row, Rows
from rules.words import counted


def _ability_row(roster: Roster, fighter: Fighter, known: Known) -> Row:
    who, ability = fighter.id, fighter.abilities[known.id]
    left = fighter.uses_left(known.id)
    row = _idle_row(who, known, ability, left)
    if ability.use != "action" or left == 0 or not fighter.in_play:
        return row
    return replace(row, controls=(action_control(roster, fighter, known.id, "Use"), *row.controls))


# Every blow redraws every sheet, while this and the long forms below stay the same through a fight.
@cached(megabytes=2, weigh=lambda row, *_: 2000 + 8 * len(row.text))
def _idle_row(who: str, known: Known, ability: Ability, left: int | None) -> Row:
    inputs: tuple[Input, ...] = ()
    taps = [tap("Remove from the sheet", "remove_ability", character=who, ability=known.id)]
    if left is not None and left != ability.uses:
        taps.insert(0, tap("Get a use back", "restore_use", character=who, ability=known.id))
    if known.source == "own":
        inputs = (
            Input("name", "Name", value=ability.name, required=True),
            Input("text", "Description", "lines", ability.text),
            version_input(ability.name, ability.text),
        )
        taps.insert(0, primary(tap("Save", "rewrite_ability", character=who, ability=known.id)))
    change = Form("Change", inputs, tuple(taps), title=ability.name)
    tags = (
        *([known.source.title()] if known.source in ("race", "class") else []),
        *([] if left is None else [f"{left} of {ability.uses} left"]),
        *ability.keywords,
    )
    text = " ".join(filter(None, (ability.text, ability_text(ability))))
    return Row(known.id, ability.name, text, tags, controls=(change,), done=left == 0)


def ability_rows(roster: Roster, fighter: Fighter) -> Rows:
    table, who = roster.table, fighter.id
    withheld = set() if table.viewer.referee else progression.earned_only(table)
    shelf = table.shelf(ABILITIES)
    free = by_name(
        {i: a for i, a in shelf.items() if i not in withheld and not progression.knows(fighter, i)}
    )
    controls = [
        Form(
            "Write an ability",
            (Input("name", "Name", required=True), Input("text", "Description", "lines")),
            (primary(tap("Add it", "write_ability", character=who)),),
            hint="For one that rolls dice or changes numbers, write it in the library.",
        )
    ]
    if free:
        pick = Input("ability", "Ability", "one", free[0].value, free)
        learn = primary(tap("Learn it", "learn_ability", character=who))
        controls.insert(0, Form("Add from the library", (pick,), (learn,)))
    known = (k for k in fighter.sheet.abilities if k.source != "weapon")
    rows = tuple(_ability_row(roster, fighter, k) for k in known)
    return Rows("Abilities", rows, "No abilities yet.", tuple(controls))


_remembered = cached(megabytes=2, weigh=lambda form, *_: 1000 * (len(form.taps) + len(form.inputs)))


@_remembered
def _weapon_form(who: str, weapons: tuple[tuple[str, Ability], ...]) -> Form:
    taps = tuple(
        replace(tap(label, "add_weapon", character=who, weapon=i), hint=ability_text(weapon))
        for label, i, weapon in labels_of(dict(weapons))
    )
    return Form("Add a weapon", (), taps)


def weapon_rows(roster: Roster, fighter: Fighter) -> Rows:
    shelf = roster.table.shelf(WEAPONS)
    lacking = tuple(pair for pair in shelf.items() if f"w:{pair[0]}" not in fighter.abilities)
    known = (k for k in fighter.sheet.abilities if k.source == "weapon")
    wielded = (
        Row(i, ability.name, ability_text(ability), ("Card",))
        for i, ability in fighter.cards.abilities.items()
        if ability.use == "attack" and roster.table.viewer.runs(fighter.id)
    )
    return Rows(
        "Weapons",
        (*(_ability_row(roster, fighter, k) for k in known), *wielded),
        "None. Anyone can still attack in melee or at range.",
        (_weapon_form(fighter.id, lacking),) if lacking else (),
        carried=True,
    )


def _armor_inputs(piece: Piece | None) -> tuple[Input, ...]:
    return (
        Input("name", "Name", value=piece.name if piece else ""),
        number("dice", "Armor dice", piece.dice if piece else 2, 1, 20),
        number("pips", "Pips on each", piece.pips if piece else 1, 1, 6),
    )


def _armor_row(fighter: Fighter, piece: Piece) -> Row:
    ids = {"character": fighter.id, "piece": piece.id}
    change = Form(
        "Change",
        (*_armor_inputs(piece), version_input(piece_text(piece))),
        (
            primary(tap("Save", "correct_armor", **ids)),
            tap("Remove from the sheet", "remove_armor", **ids),
        ),
        title=piece.name,
    )
    wear = tap("Take off" if piece.worn else "Put on", "wear_armor", worn=not piece.worn, **ids)
    card = piece in fighter.cards.armor
    return Row(
        piece.id,
        piece.name,
        f"{counted(piece.dice, 'die')} of {counted(piece.pips, 'pip')}",
        ("Card" if card else "Worn" if piece.worn else "Carried",),
        (Die(piece.pips, look="armor"),),
        () if card else (wear, change),
    )


@_remembered
def _armor_form(who: str, suits: tuple[tuple[str, Armor], ...]) -> Form:
    taps = tuple(
        replace(
            tap(label, "add_armor", character=who, name=s.name, dice=s.dice, pips=s.pips),
            hint=ARMOR.summary(s),
            group="From the library",
        )
        for label, _, s in labels_of(dict(suits))
    )
    own = primary(tap("Add as typed", "add_armor", character=who))
    return Form("Add armor", _armor_inputs(None), (own, *taps))


def armor_rows(roster: Roster, fighter: Fighter) -> Rows:
    return Rows(
        "Armor",
        tuple(_armor_row(fighter, piece) for piece in (*fighter.sheet.armor, *fighter.cards.armor)),
        "None.",
        (_armor_form(fighter.id, tuple(roster.table.shelf(ARMOR).items())),),
        carried=True,
    )


@_remembered
def condition_form(who: str, names: tuple[tuple[str, str], ...]) -> Form:
    """`names` are those of the traits, by their keys."""
    traits = (Choice("", "None"), *choices(names))
    inputs = (
        Input("name", "Name", hint="Blessed, poisoned, asleep…", required=True),
        Input("lasts", "It lasts", "one", "fight", choices(LASTS)),
        number("length", "How many rounds or minutes", None, 1, 100_000),
        Input("state", "It leaves them", "one", "free", choices(STATES)),
        Input("changes", "It changes", "one", "nothing", choices(CHANGED), folded=True),
        Input("trait", "Which trait", "one", "", traits, folded=True),
        number("amount", "By", None, -30, 30, folded=True),
        number("each_round", "Direct damage each round", None, 0, 99, folded=True),
    )
    return Form(
        "Add a condition", inputs, (primary(tap("Add it", "add_condition", character=who)),)
    )


def _condition_rows(roster: Roster, fighter: Fighter) -> Iterator[Row]:
    who = fighter.id
    for name in dict.fromkeys(condition.name for condition in fighter.conditions):
        parts = [condition for condition in fighter.conditions if condition.name == name]
        controls = [tap("End it", "end_condition", character=who, name=name)]
        if any(part.each_round for part in parts) and not roster.turns.round:
            controls.append(tap("Suffer a round of it", "suffer_conditions", character=who))
        text = "; ".join(condition_text(part, roster.clock) for part in parts)
        yield Row(f"condition-{version_of(name)}", name, text, controls=tuple(controls))
    for call in fighter.sheet.calls:
        if call.not_before > roster.clock:
            yield Row(
                call.id,
                call_text(fighter, call),
                f"May be tried again in {duration_text(call.not_before - roster.clock)}.",
                controls=(tap("Leave it", "decline_call", character=who, call=call.id),),
            )


def condition_rows(roster: Roster, fighter: Fighter) -> Rows:
    rows = tuple(_condition_rows(roster, fighter))
    form = condition_form(fighter.id, tuple((t.key, t.name) for t in shown_traits(fighter)))
    return Rows("Conditions", rows, "None.", (form,))
