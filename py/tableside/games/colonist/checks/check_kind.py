"""The Colonist check as a kind of roll: its dice, and what it changes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tableside.core.model.conditions import End
from tableside.core.model.facts import Move, Verb
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry, Message
from tableside.core.model.records import EMPTY
from tableside.core.model.state import App
from tableside.core.model.table import Table
from tableside.core.play import forms
from tableside.core.play.cards import Card
from tableside.core.play.kinds import Fixable
from tableside.games.colonist.characters.conditions import CONDITIONS
from tableside.games.colonist.characters.counts import ACTED, INSPIRATION, PANIC
from tableside.games.colonist.characters.sheet import Colonist, everyone, runs_fight
from tableside.games.colonist.checks import check_card, corrections
from tableside.games.colonist.checks.context import CheckContext, CheckIntent
from tableside.games.colonist.checks.seat import CheckForm, ColonistSeat
from tableside.games.colonist.combat import attacks, tending
from tableside.rules.colonist import Check, CheckResult, Resource, StoryDie, Tier
from tableside.rules.dice import Source


class CheckKind(Fixable[Check, CheckResult, Colonist, CheckContext, ColonistSeat]):
    name = "check"
    setup_type = Check
    context_type = CheckContext
    face_keys = ("dice", "push", "inspiration")
    situation = Check.SITUATION

    def read(self, setup: Check, faces: Mapping[str, Sequence[int] | str]) -> CheckResult:
        # A link gives the Push as text, and the log as a list of one face.
        push = "".join(map(str, faces.get("push", "")))
        return setup.read(faces.get("dice", ()), push, faces.get("inspiration", ()))

    def faces(self, result: CheckResult) -> Mapping[str, tuple[int, ...]]:
        push = (result.push_face,) if result.push_face else ()
        faces = {"dice": result.faces, "push": push, "inspiration": result.inspiration_faces}
        return {key: each for key, each in faces.items() if each}

    def fix(self, earlier: Sequence[CheckResult], setup: Check, source: Source) -> CheckResult:
        """A Push or a reroll stays, and an extra die that a fix has dropped comes back."""
        result = earlier[-1]
        extra = next((each.faces[2:] for each in reversed(earlier) if each.faces[2:]), ())
        return replace(result, faces=result.faces[:2] + extra).fix(setup, source)

    def on_sheet(self, intent: CheckIntent) -> Mapping[str, object]:
        return EMPTY if intent.roller.is_nobody else intent.roller.numbers(intent.setup)

    def corrected(self, app: App, entry: Entry, before: Check, intent: CheckIntent) -> CheckIntent:
        return corrections.corrected(app, entry, before, intent)

    def prepared(self, app: App, form: CheckForm, intent: CheckIntent) -> tuple[App, CheckIntent]:
        check, colonist, seat, table = intent.setup, form.sheet, form.seat, app.table
        if not seat:
            return app, intent
        if colonist.is_nobody:
            app = app.put(colonist.with_numbers_of(check, "attribute", "points"))
        context = CheckContext(
            conditions=colonist.conditions,
            acted=runs_fight(table),
            pays_twist=not colonist.is_nobody,
            out_of_band=seat.is_out_of_band,
        )
        if check.is_attack and (victim := seat.target(table)):
            context = context.but(victim=victim.id, cover=victim.cover)
        if tending.is_tending(check):
            context = context.but(has_wounded=any(each.wounds for each in everyone(table)))
            if patient := seat.patient(table):
                context = context.but(patient=patient.id, wounds=seat.wounds(patient))
        if not check.enemy:
            context = context.at(table, seat.projects)
        return app, intent._replace(context=context)

    def costs(self, table: Table, intent: CheckIntent) -> Iterator[Move]:
        check, context = intent.setup, intent.context
        for name, held in context.conditions.items():
            if name in CONDITIONS and CONDITIONS[name].end is End.ROLL:
                yield Move(intent.roller.id, name, -held, Verb.PAID)
        # Work costs the same at every tier.
        work = context.moves(table, check.skill, check.goods(Tier.SUCCESS))
        yield from (each for each in work if each.verb is Verb.PAID)

    def moves(self, table: Table, intent: CheckIntent, result: CheckResult) -> Iterator[Move]:
        roller, check, context = intent.roller, intent.setup, intent.context
        if victim := table.find(context.victim, Colonist):
            yield from attacks.moves(victim, context.cover, result)
        if context.patient and tending.is_tending(check):
            yield from tending.moves(context.patient, context.wounds, result.tier)
        work = context.moves(table, check.skill, result.goods)
        yield from (each for each in work if each.verb is not Verb.PAID)
        if context.has_cooked:
            yield Move(context.stockpile, Resource.MEALS.value, 0)
        if context.acted:
            yield Move(roller.id, ACTED, 1)
        if result.story is StoryDie.TWIST and context.pays_twist:
            yield Move(roller.id, INSPIRATION, 1)
        if result.panic:
            yield Move(roller.id, PANIC, 1)

    def messages(self, table: Table, intent: CheckIntent, result: CheckResult) -> Iterator[Message]:
        check, context = intent.setup, intent.context
        if check.is_attack and not intent.roller.is_nobody:
            unnamed = "your victim" if context.acted else "the GM"
            if to := _elsewhere(table, context.victim, unnamed):
                yield from attacks.message(to, result)
        if tending.is_tending(check) and (to := _elsewhere(table, context.patient, "your patient")):
            yield tending.message(to, result.tier)

    def after_fix(self, app: App, was: CheckIntent, now: CheckIntent) -> App:
        return corrections.with_seat_corrected(app, was, now)

    def card(self, setup: Check, result: CheckResult) -> Card:
        return check_card.as_thrown(result)

    def final_card(self, card: Card, result: CheckResult, resolved: ResolvedEntry) -> Card:
        return check_card.with_consequences(card, result, resolved)


def _elsewhere(table: Table, who: str, unnamed: str) -> str:
    """Whom to tell of a check's target. Empty if this phone keeps their counts."""
    if sheet := table.find(who, Colonist):
        return sheet.title if sheet.guest else ""
    return unnamed


def being_fixed(app: App) -> tuple[Entry, CheckIntent]:
    """The check that is being fixed, and the player's corrections so far."""
    return forms.being_fixed(app, CheckKind())
