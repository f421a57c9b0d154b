"""The Colonist check as a kind of roll: its dice, its words and what it changes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tableside.core.model.conditions import End
from tableside.core.model.facts import Move, Verb
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import VICTIM, Entry
from tableside.core.model.records import EMPTY
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table, expect
from tableside.core.play.kinds import Card, Fixable, Form
from tableside.games.colonist.characters import conditions
from tableside.games.colonist.characters.sheet import (
    ACTED,
    COVER,
    INSPIRATION,
    PANIC,
    Colonist,
    everyone,
)
from tableside.games.colonist.checks import corrections, later_steps
from tableside.games.colonist.checks.corrections import CONDITIONS
from tableside.games.colonist.checks.faces import faces_of_check
from tableside.games.colonist.checks.seat import OUT_OF_BAND, ColonistSeat
from tableside.games.colonist.combat import attacks, tending
from tableside.games.colonist.combat.tending import ORDER, PATIENT, WOUNDS
from tableside.games.colonist.work import colony
from tableside.rules.colonist import Check, CheckResult, StoryDie, Tier
from tableside.rules.dice import Source

_STORY_EFFECTS = {
    StoryDie.TWIST: "1 Inspiration, or an Edge next.",
    StoryDie.COMPLICATION: "a Bane next, or a setback.",
}


class CheckKind(Fixable[Check, CheckResult]):
    name = "check"
    setup_type = Check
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

    def on_sheet(self, intent: Intent[Check]) -> Mapping[str, object]:
        colonist = expect(Colonist, intent.roller)
        return EMPTY if colonist.is_nobody else colonist.numbers(intent.setup)

    def corrected(
        self, app: App, entry: Entry, before: Check, intent: Intent[Check]
    ) -> Intent[Check]:
        return corrections.corrected(app, entry, before, intent)

    def prepared(self, app: App, form: Form, intent: Intent[Check]) -> tuple[App, Intent[Check]]:
        check, colonist, seat = intent.setup, expect(Colonist, form.sheet), form.seat
        if not isinstance(seat, ColonistSeat):
            return app, intent
        if colonist.is_nobody:
            app = app.put(colonist.remembering(check, "attribute", "points"))
        targets = {} if check.enemy else colony.targets(app.table, seat.projects)
        circumstances: dict[str, object] = {CONDITIONS: colonist.conditions}
        if victim := seat.target(app.table):
            circumstances |= {VICTIM: victim.id, COVER: victim.cover}
            targets |= {VICTIM: victim.id} if check.is_attack else {}
        if patient := tending.patient_of(app.table, seat.edits):
            targets[PATIENT] = patient.id
            circumstances[WOUNDS] = tending.in_order(patient.wounds, seat.edits.get(ORDER, ""))
        flags = {
            OUT_OF_BAND: seat.edits.get(OUT_OF_BAND),
            ACTED: any(each.enemy for each in everyone(app.table)),
        }
        circumstances |= {name: True for name, is_set in flags.items() if is_set}
        return app, intent._replace(targets=targets, circumstances=circumstances)

    def costs(self, table: Table, intent: Intent[Check]) -> Iterator[Move]:
        roller, check, targets, circumstances, _ = intent
        for name, condition in conditions.CONDITIONS.items():
            if condition.end is End.ROLL and (held := circumstances.get(CONDITIONS, {}).get(name)):
                yield Move(roller.id, name, -held, Verb.PAID)
        # Work costs the same at every tier.
        work = colony.moves(table, targets, check.skill, check.goods(Tier.SUCCESS))
        yield from (each for each in work if each.verb is Verb.PAID)

    def moves(self, table: Table, intent: Intent[Check], result: CheckResult) -> Iterator[Move]:
        roller, check, targets, circumstances, _ = intent
        if circumstances.get(ACTED):
            yield Move(roller.id, ACTED, 1)
        if patient := targets.get(PATIENT):
            yield from tending.moves(patient, circumstances.get(WOUNDS, ()), result)
        # Ruling 20. Someone with no character keeps no Inspiration until they ask to.
        if result.story is StoryDie.TWIST and not roller.is_nobody:
            yield Move(roller.id, INSPIRATION, 1)
        if result.panic:
            yield Move(roller.id, PANIC, 1)
        if victim := table.find(targets.get(VICTIM, ""), Colonist):
            yield from attacks.moves(victim, circumstances.get(COVER, 0), result)
        work = colony.moves(table, targets, check.skill, result.goods)
        yield from (each for each in work if each.verb is not Verb.PAID)

    def final_card(self, card: Card, result: CheckResult, resolved: ResolvedEntry) -> Card:
        answer = later_steps.answer_in_words(resolved.entry)
        card = card._replace(
            flags=_flags(result, answer, has_panicked=bool(resolved.follow_up(PANIC)))
        )
        if result.check.is_attack:
            aftermath = tuple(attacks.aftermath(resolved, result))
            if call := attacks.to_call_out(resolved, result):
                return card._replace(gains=call, aftermath=(card.gains, *aftermath))
            return card._replace(aftermath=aftermath)
        if tending.is_tending(result.check):
            return card._replace(aftermath=tuple(tending.aftermath(resolved)))
        if colony.STOCKPILE in resolved.entry.targets:
            aftermath = tuple(colony.aftermath(resolved, result))
            return card._replace(aftermath=aftermath, tally=colony.banked(resolved.changes))
        return card

    def card(self, setup: Check, result: CheckResult) -> Card:
        goods = {resource.label: amount for resource, amount in result.goods.items()}
        hooks = {"story": result.story or "", "panic": "true" if result.panic else ""}
        return Card(
            result.verdict,
            result.total,
            faces_of_check(result),
            result.working,
            result.outcome,
            gains=_gains(result),
            flags=_flags(result),
            tally=goods if result.damage is None else {"damage": result.damage},
            remarks=(*result.notes, _meaning(result)),
            damage=result.damage,
            inflicts=result.injures,
            hooks=tuple((name, value) for name, value in hooks.items() if value),
        )


def _meaning(result: CheckResult) -> str:
    if not result.hit:
        return result.meaning
    # The headline has the number, so a working of one term would only repeat it.
    return (
        "" if result.damage_working == str(result.damage) else f"Damage: {result.damage_working}."
    )


def _flags(result: CheckResult, answer: str = "", *, has_panicked: bool = False) -> tuple[str, ...]:
    """What the dice ask of the player, or the `answer` that the Story Die has had."""
    flags = []
    if result.story:
        flags.append(f"{result.story.label}: {answer or _STORY_EFFECTS[result.story]}")
    if result.panic and not has_panicked:
        flags.append("The Push’s 1 calls for a Panic Check.")
    return tuple(flags)


def _gains(result: CheckResult) -> str:
    if result.damage is not None:
        return f"{result.total} {result.verdict}"
    if result.check.dc is not None:
        return f"Tier: {result.tier.title()}"
    if len(result.yields) == 1:
        return result.yields[0].amount
    return " · ".join(f"{use}: {amount}" for use, amount in result.yields)
