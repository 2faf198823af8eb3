"""Setting the encumbrance rule, and hiring, paying and dismissing hirelings."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.purses import MAX_GOLD, purse_of
from campaigns.treasure.commands.lookup import in_the_party
from campaigns.treasure.selectors.encumbrance import encumbrance_rule, rule_in_words, sheet_values
from campaigns.treasure.settings import EncumbranceRule, Hireling, save_settings, settings_of
from rules.moves import Args, Id, Name, OnCharacter, Who
from rules.refusal import NotFound, Refusal, refuse_if_stale
from rules.words import counted
from sheets.ids import new_id

MAX_HIRELINGS = 12
Figure = Annotated[int, Field(ge=0, le=100_000)]


class Numbers(Args):
    on: bool = True
    pounds: Figure | None = None
    trait: Id | None = None
    step: Annotated[int, Field(ge=1, le=100_000)] | None = None
    feet: Figure | None = None
    coins: Figure | None = None
    hireling_pounds: Figure | None = None
    hireling_wage: Annotated[int, Field(ge=0, le=MAX_GOLD)] | None = None
    version: Id | None = None


@command(Who.REFEREE)
def set_encumbrance(ctx: CommandContext, args: Numbers) -> CommandResult:
    """Turn encumbrance on or off, or change its numbers. Those left out stay as they are.

    A character freely carries `pounds` for each point of `trait` (in all, if `trait` is `none`),
    and loses `feet` of speed for each further `step`. `coins` gold weigh a pound.
    """
    viewer = ctx.viewer
    was = encumbrance_rule(viewer)
    refuse_if_stale(args.version, rule_in_words(was))
    changes = args.model_dump(exclude={"version"}, exclude_none=True)
    if args.trait in ("", "none"):
        changes["trait"] = ""
    elif args.trait not in (None, was.trait, *sheet_values(viewer)):
        raise Refusal(f"No sheet here has a value called “{args.trait}”.", field="trait")
    rule = replace(was, **changes)
    if rule == was:
        return CommandResult(())
    save_settings(ctx.ledger, ctx.state, replace(settings_of(ctx.state), carrying=rule))
    return logged(rule_in_words(rule))


class Hiring(OnCharacter):
    name: Name


class OnHireling(OnCharacter):
    hireling: Id


class Wages(OnHireling):
    days: Annotated[int, Field(ge=1, le=10_000)] = 1


@command(Who.OWNER)
def hire_hireling(ctx: CommandContext, args: Hiring) -> CommandResult:
    """Take on someone to carry part of a character's load, and pay the first day's wage."""
    employer, rule = in_the_party(ctx, args.character), _hiring_rule(ctx)
    settings = settings_of(ctx.state)
    if sum(one.employer == employer.id for one in settings.hirelings) >= MAX_HIRELINGS:
        raise Refusal(f"A character can lead at most {MAX_HIRELINGS} hirelings.")
    purse_of(employer).change(ctx.ledger, -rule.hireling_wage)
    hired = Hireling(new_id(), args.name, employer.id)
    save_settings(ctx.ledger, ctx.state, replace(settings, hirelings=(*settings.hirelings, hired)))
    paid = f" and pays {rule.hireling_wage:,} gold for the day" if rule.hireling_wage else ""
    text = f"{employer.name} hires {hired.name} to carry {rule.hireling_pounds:,} lb{paid}."
    return logged(text, hireling=hired.id)


@command(Who.OWNER)
def pay_hireling(ctx: CommandContext, args: Wages) -> CommandResult:
    """Pay a hireling's wages for some days."""
    employer, hireling = ctx.seat(args.character).character, _find_hireling(ctx, args)
    wages = args.days * _hiring_rule(ctx).hireling_wage
    if wages == 0:
        raise Refusal("Hirelings ask for no wage here.")
    purse_of(employer).change(ctx.ledger, -wages)
    return logged(
        f"{employer.name} pays {hireling.name} {wages:,} gold for {counted(args.days, 'day')}."
    )


@command(Who.OWNER)
def dismiss_hireling(ctx: CommandContext, args: OnHireling) -> CommandResult:
    """Part with a hireling. What they carried is the character's to carry again."""
    hireling, settings = _find_hireling(ctx, args), settings_of(ctx.state)
    others = tuple(one for one in settings.hirelings if one != hireling)
    save_settings(ctx.ledger, ctx.state, replace(settings, hirelings=others))
    return logged(f"{hireling.name} leaves {ctx.seat(args.character).character.name}’s service.")


def _hiring_rule(ctx: CommandContext) -> EncumbranceRule:
    rule = settings_of(ctx.state).carrying
    if not (rule and rule.on and rule.hireling_pounds):
        raise Refusal("There are no hirelings in this campaign.")
    return rule


def _find_hireling(ctx: CommandContext, args: OnHireling) -> Hireling:
    for one in settings_of(ctx.state).hirelings:
        if (one.id, one.employer) == (args.hireling, args.character):
            return one
    raise NotFound("That hireling has left.")
