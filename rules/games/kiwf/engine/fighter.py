"""`Fighter`: a mutable working copy of one creature, with every number derived from its sheet."""

from dataclasses import replace

from rules.games.kiwf import traits
from rules.games.kiwf.abilities import EVERYONE_HAS, Ability
from rules.games.kiwf.effects import DEFENSES, OF_ONE_ATTACK, Boost, Defense
from rules.games.kiwf.engine.boosts import Boosts, Power, casefolded, sorted_boosts
from rules.games.kiwf.engine.card_effects import NO_CARDS, card_effects
from rules.games.kiwf.library import ABILITIES, CLASSES, RACES, WEAPONS
from rules.games.kiwf.state import MAX_HIT_DICE, HitDice, KiwfCreature, KiwfTable, Known
from rules.games.kiwf.traits import Trait, key_of, trait_list
from rules.table import Status

NO_KEYWORDS: frozenset[str] = frozenset()


def current_version(table: KiwfTable, known: Known) -> Ability:
    shelf = table.shelf(WEAPONS if known.source == "weapon" else ABILITIES)
    return shelf.get(known.shelved, known.ability)


class Fighter:
    """What changes blow by blow is held in plain attributes; the rest stays in `sheet`.

    After changing traits, abilities, armor, level or origins in `sheet`, call `refresh`.
    """

    __slots__ = (
        "_defenses", "_lasting", "_powers", "abilities", "armor_picked", "boosts", "cards",
        "charges_used", "conditions", "cornered", "creature", "damage_sides", "faces", "foe",
        "guarding", "helpless", "hidden", "hit_dice", "hit_sides", "id", "in_play", "keywords",
        "lost_in_fight", "max_hit_dice", "melee", "missing", "name", "penalty", "scores", "sheet",
        "sides", "spared", "spent_armor", "spent_uses", "status", "table", "trait_list", "traits",
        "trap", "worn",
    )  # fmt: skip

    def __init__(self, table: KiwfTable, creature: KiwfCreature) -> None:
        sheet = creature.sheet
        self.table = table
        self.creature = creature
        self.sheet = sheet
        self.id = creature.id
        self.name = creature.name
        self.foe = creature.foe
        self.hidden = creature.hidden
        self.status = creature.status
        self.in_play = creature.in_play
        self.trap = sheet.stats is not None and sheet.stats.trap
        self.trait_list = trait_list(table.options)

        dice = sheet.hit_dice
        self.faces = None if dice.faces is None else list(dice.faces)
        self.sides = dice.sides
        self.missing = dice.missing
        self.lost_in_fight = dice.lost_in_fight
        self.spared = dice.spared
        self.spent_armor = dict(sheet.spent_armor)
        self.spent_uses = dict(sheet.spent_uses)
        self.melee = list(sheet.melee)
        self.guarding = sheet.guarding
        self.conditions = tuple(
            c for c in sheet.conditions if c.lasts != "minutes" or c.ends > table.clock
        )
        # The pips of the piece named for this one command, if any.
        self.armor_picked: int | None = None
        hand = table.hands.get(creature.id)
        self.cards = card_effects(hand) if hand else NO_CARDS
        # A card's id for each charge used.
        self.charges_used: tuple[str, ...] = ()
        self.refresh()

    def refresh(self) -> None:
        table, sheet = self.table, self.sheet
        self.traits = {trait.key: trait for trait in sheet.traits}
        self.abilities = {known.id: current_version(table, known) for known in sheet.abilities}
        self.abilities |= self.cards.abilities
        pieces = (p for p in (*sheet.armor, *self.cards.armor) if p.worn)
        self.worn = sorted(pieces, key=lambda piece: -piece.pips)
        self.penalty = sum(piece.pips for piece in self.worn)
        self._lasting = sorted_boosts(
            (ability.name, boost)
            for ability in self.abilities.values()
            for boost in ability.boosts
            if ability.use != "attack" or boost.to not in OF_ONE_ATTACK
        )

        race = table.shelf(RACES).get(sheet.race.id) if sheet.race else None
        chosen = sheet.character_class
        calling = table.shelf(CLASSES).get(chosen.id) if chosen else None
        self.keywords = casefolded(
            (*sheet.keywords, *(word for o in (race, calling) if o for word in o.keywords))
        )
        self.hit_sides = calling.hit_die if calling and table.options.class_hit_die else 6
        self.damage_sides = calling.damage_die if calling and table.options.class_damage_die else 6

        base = sheet.stats.hit_dice if sheet.stats else self.pips(traits.HIT_DICE) + sheet.level
        granted = sum(boost.amount for _, boost in self._lasting.get("hit_dice", ()))
        self.max_hit_dice = min(MAX_HIT_DICE, max(1, base + granted))
        self.recount()
        self.apply_conditions()

    def recount(self) -> None:
        """Recompute `hit_dice` after a change to `faces`, `missing` or the status."""
        if self.faces is not None:
            self.hit_dice = len(self.faces)
        elif self.status in (Status.DEAD, Status.DYING):
            self.hit_dice = 0
        else:
            self.hit_dice = max(1, self.max_hit_dice - self.missing)

    def set_status(self, status: Status) -> None:
        self.status = status
        self.in_play = status is Status.ALIVE or status is Status.DYING
        self.recount()

    def apply_conditions(self) -> None:
        """Recompute all that a condition can change."""
        conditions = self.conditions
        self.boosts: Boosts = sorted_boosts(
            ((c.name, c.boost) for c in conditions if c.boost), self._lasting
        )
        self.helpless = any(c.state == "helpless" for c in conditions)
        self.cornered = any(c.state == "cornered" for c in conditions)
        self.scores = {key: trait.pips for key, trait in self.traits.items()}
        for _, boost in self.boosts.get("trait", ()):
            if (key := self.key_for(boost.trait)) in self.scores:
                self.scores[key] = max(0, self.scores[key] + boost.amount)
        self._defenses: dict[str, tuple[int, int]] = {}
        self._powers: dict[str, Power] = {}

    def key_for(self, name: str) -> str:
        """The key of the trait that does a job, or answers to a name, on this sheet."""
        key = name if name in self.trait_list.stand_ins else key_of(name)
        candidates = self.trait_list.stand_ins.get(key, (key,))
        for candidate in candidates:
            if candidate in self.traits:
                return candidate
        return candidates[0]

    def has(self, name: str) -> bool:
        return self.key_for(name) in self.traits

    @property
    def awaits_traits(self) -> bool:
        """Until they are rolled there are no hit dice, and so no defenses and no fighting."""
        return self.faces is None and not self.foe and not self.has(traits.HIT_DICE)

    def trait(self, name: str) -> Trait:
        """One that the sheet lacks has no pips, unless everyone in the campaign should have it."""
        key = self.key_for(name)
        if key in self.traits:
            return self.traits[key]
        if usual := self.trait_list.main.get(key) or self.trait_list.extra.get(key):
            return Trait(usual, traits.UNROLLED)
        return Trait(key.replace("_", " ").title(), 0)

    def pips(self, name: str) -> int:
        return self.trait(name).pips

    def score(self, name: str) -> int:
        """A trait with whatever raises or lowers it for now."""
        score = self.scores.get(self.key_for(name))
        return self.pips(name) if score is None else score

    def defense(self, defense: Defense) -> int:
        if not self._defenses:
            for each in DEFENSES:
                flat = getattr(self.sheet.stats, each, None)
                usual = 10 + self.score(f"@{each}") - (self.penalty if each == "dodge" else 0)
                self._defenses[each] = (usual, 1) if flat is None else (flat, 0)
        base, for_each_die = self._defenses[defense]
        value = base + for_each_die * self.hit_dice
        return value + self.boost(defense) if defense in self.boosts else value

    @property
    def speed(self) -> int:
        burdens = self.penalty + self.table.slowed.get(self.id, 0)
        return max(0, self.sheet.speed - burdens + self.boost("speed"))

    @property
    def armor_faces(self) -> list[int]:
        spent = self.spent_armor
        return [p.pips for p in self.worn for _ in range(p.dice - spent.get(p.id, 0))]

    @property
    def armor_pips(self) -> int:
        return self.armor_picked or (self.worn[0].pips if self.worn else 0)

    def boost(self, to: str, keywords: frozenset[str] = NO_KEYWORDS) -> int:
        return sum(self.boost_value(boost, keywords) for _, boost in self.boosts.get(to, ()))

    def boost_value(
        self,
        boost: Boost,
        keywords: frozenset[str] = NO_KEYWORDS,
        target: "Fighter | None" = None,
        out_of_turn: bool = False,
    ) -> int:
        """What a boost adds here and now: nothing unless all its conditions hold."""
        if boost.own_at_least is not None and self.hit_dice < boost.own_at_least:
            return 0
        if boost.own_under is not None and self.hit_dice >= boost.own_under:
            return 0
        attacking = boost.to in OF_ONE_ATTACK
        keyed = boost.keyword and (attacking or boost.to == "damage_taken")
        if keyed and boost.keyword.casefold() not in keywords:
            return 0
        if not attacking:
            return boost.amount
        if boost.out_of_turn and not out_of_turn:
            return 0
        if boost.target_keyword and not (
            target and boost.target_keyword.casefold() in target.keywords
        ):
            return 0
        if boost.target_under is not None and not (target and target.hit_dice < boost.target_under):
            return 0
        return boost.amount + (self.score(boost.plus_trait) if boost.plus_trait else 0)

    def power(self, ability_id: str) -> Power:
        power = self._powers.get(ability_id)
        if power is None:
            ability = self.abilities.get(ability_id) or EVERYONE_HAS[ability_id]
            attack = ability.use == "attack"
            own = ((ability.name, b) for b in ability.boosts if attack and b.to in OF_ONE_ATTACK)
            usual = traits.MELEE if ability.reach == "melee" else traits.RANGED
            power = self._powers[ability_id] = Power(
                ability_id,
                ability,
                self.key_for(ability.trait or usual),
                ability.defenses or ("dodge",),
                casefolded((*ability.keywords, ability.reach) if attack else ability.keywords),
                sorted_boosts(own, self.boosts),
                ability_id in self.cards.fakes,
                self.cards.riders.get(ability_id, ()),
            )
        return power

    def usable(self, use: str) -> list[str]:
        """The ids of the abilities of one kind that have a use left."""
        own = [i for i, a in self.abilities.items() if a.use == use and self.uses_left(i) != 0]
        return [*own, *EVERYONE_HAS] if use == "attack" else own

    def uses_left(self, ability_id: str) -> int | None:
        ability = self.abilities.get(ability_id)
        if ability is None or ability.use == "passive":
            return None
        charges = self.charges_for(ability_id) if self.cards.charged else None
        if ability.uses is None:
            return charges
        left = max(0, ability.uses - self.spent_uses.get(ability_id, 0))
        return left if charges is None else min(left, charges)

    def charges_for(self, ability_id: str) -> int | None:
        card = self.cards.charged.get(ability_id)
        return None if card is None else (card.charges or 0) - self.charges_used.count(card.id)

    def spend_use(self, ability_id: str) -> None:
        if not self.uses_left(ability_id):
            return
        if self.abilities[ability_id].uses:
            self.spent_uses[ability_id] = self.spent_uses.get(ability_id, 0) + 1
        if card := self.cards.charged.get(ability_id):
            self.charges_used += (card.id,)

    def actual(self) -> "Fighter":
        """Itself, or where a card lies a copy with the true numbers, good only for reading."""
        if self.cards.truth is None:
            return self
        copy = self.copy()
        copy.cards = replace(self.cards, abilities=dict(self.cards.truth), truth=None)
        copy.refresh()
        # These lie on the table for all to count.
        copy.hit_dice = self.hit_dice
        return copy

    def copy(self) -> "Fighter":
        """A mutable copy, without recomputing from the sheet."""
        copy = object.__new__(Fighter)
        for name in self.__slots__:
            setattr(copy, name, getattr(self, name))
        copy.faces = None if self.faces is None else list(self.faces)
        copy.spent_armor, copy.spent_uses = dict(self.spent_armor), dict(self.spent_uses)
        copy.melee = list(self.melee)
        return copy

    def to_creature(self) -> KiwfCreature:
        faces = None if self.faces is None else tuple(self.faces)
        lost = min(self.lost_in_fight, MAX_HIT_DICE)
        # Conditions that the clock has ended stay as stored, or a read would count as a change.
        stored = self.sheet.conditions
        felt = tuple(c for c in stored if c.lasts != "minutes" or c.ends > self.table.clock)
        sheet = replace(
            self.sheet,
            hit_dice=HitDice(faces, self.sides, self.missing, lost, self.spared),
            spent_armor=tuple(sorted(item for item in self.spent_armor.items() if item[1])),
            spent_uses=tuple(sorted(item for item in self.spent_uses.items() if item[1])),
            conditions=stored if felt == self.conditions else self.conditions,
            melee=tuple(self.melee),
            guarding=self.guarding,
        )
        return replace(
            self.creature, name=self.name, status=self.status, hidden=self.hidden, sheet=sheet
        )
