"""The option under which treasure has weight, and hirelings carry it."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from campaigns.engine.command import Act, Done, command, said
from campaigns.engine.purses import MOST_GOLD, purse_of
from campaigns.engine.viewer import Sight
from campaigns.treasure.commands.party import in_the_party
from campaigns.treasure.selectors.encumbrance import carrying_rule, measures, rule_in_words
from campaigns.treasure.settings import Carrying, Hireling, customs_of, keep_customs
from rules.moves import Args, Id, Name, OnCharacter, Who
from rules.refusal import NotFound, Refusal, refuse_if_stale
from rules.words import counted
from sheets.ids import new_id

MOST_HIRELINGS = 12
Figure = Annotated[int, Field(ge=0, le=100_000)]


class Numbers(Args):
    on: bool = True
    pounds: Figure | None = None
    trait: Id | None = None
    step: Annotated[int, Field(ge=1, le=100_000)] | None = None
    feet: Figure | None = None
    coins: Figure | None = None
    hireling_pounds: Figure | None = None
    hireling_wage: Annotated[int, Field(ge=0, le=MOST_GOLD)] | None = None
    version: Id | None = None


@command(Who.REFEREE)
def set_encumbrance(act: Act, args: Numbers) -> Done:
    """Turn encumbrance on or off, or change its numbers. Those left out stay as they are.

    A character freely carries `pounds` for each point of `trait` (in all, if `trait` is `none`),
    and loses `feet` of speed for each further `step`. `coins` gold weigh a pound.
    """
    sight = Sight(act.state, act.member)
    was = carrying_rule(sight)
    refuse_if_stale(args.version, rule_in_words(was))
    changes = args.model_dump(exclude={"version"}, exclude_none=True)
    if args.trait in ("", "none"):
        changes["trait"] = ""
    elif args.trait not in (None, was.trait, *measures(sight)):
        raise Refusal(f"No sheet here has a value called “{args.trait}”.", field="trait")
    rule = replace(was, **changes)
    if rule == was:
        return Done(())
    keep_customs(act.ledger, act.state, replace(customs_of(act.state), carrying=rule))
    return said(rule_in_words(rule))


class Hiring(OnCharacter):
    name: Name


class OnHireling(OnCharacter):
    hireling: Id


class Wages(OnHireling):
    days: Annotated[int, Field(ge=1, le=10_000)] = 1


@command(Who.OWNER)
def hire_hireling(act: Act, args: Hiring) -> Done:
    """Take on someone to carry part of a character's load, and pay the first day's wage."""
    employer, rule = in_the_party(act, args.character), _hiring_rule(act)
    customs = customs_of(act.state)
    if sum(one.employer == employer.id for one in customs.hirelings) >= MOST_HIRELINGS:
        raise Refusal(f"A character can lead at most {MOST_HIRELINGS} hirelings.")
    purse_of(employer).change(act.ledger, -rule.hireling_wage)
    hired = Hireling(new_id(), args.name, employer.id)
    keep_customs(act.ledger, act.state, replace(customs, hirelings=(*customs.hirelings, hired)))
    paid = f" and pays {rule.hireling_wage:,} gold for the day" if rule.hireling_wage else ""
    text = f"{employer.name} hires {hired.name} to carry {rule.hireling_pounds:,} lb{paid}."
    return said(text, hireling=hired.id)


@command(Who.OWNER)
def pay_hireling(act: Act, args: Wages) -> Done:
    """Pay a hireling's wages for some days."""
    employer, hireling = act.seat(args.character).character, _hireling(act, args)
    wages = args.days * _hiring_rule(act).hireling_wage
    if wages == 0:
        raise Refusal("Hirelings ask for no wage here.")
    purse_of(employer).change(act.ledger, -wages)
    return said(
        f"{employer.name} pays {hireling.name} {wages:,} gold for {counted(args.days, 'day')}."
    )


@command(Who.OWNER)
def dismiss_hireling(act: Act, args: OnHireling) -> Done:
    """Part with a hireling. What they carried is the character's to carry again."""
    hireling, customs = _hireling(act, args), customs_of(act.state)
    others = tuple(one for one in customs.hirelings if one != hireling)
    keep_customs(act.ledger, act.state, replace(customs, hirelings=others))
    return said(f"{hireling.name} leaves {act.seat(args.character).character.name}’s service.")


def _hiring_rule(act: Act) -> Carrying:
    rule = customs_of(act.state).carrying
    if not (rule and rule.on and rule.hireling_pounds):
        raise Refusal("There are no hirelings in this campaign.")
    return rule


def _hireling(act: Act, args: OnHireling) -> Hireling:
    for one in customs_of(act.state).hirelings:
        if (one.id, one.employer) == (args.hireling, args.character):
            return one
    raise NotFound("That hireling has left.")
