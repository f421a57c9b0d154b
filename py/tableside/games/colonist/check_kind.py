"""The Colonist check as a kind of roll: its dice, its words and what it changes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from tableside.core.counts import Move
from tableside.core.forms import Form
from tableside.core.kinds import Card, Face, Kind, Rolled
from tableside.core.log import FIX, Entry
from tableside.core.state import App, expect
from tableside.games.colonist.seat import CALLED, COLONY_ID, ColonistSeat, keeps_colony
from tableside.games.colonist.second_thoughts import REROLL, STORY_REROLL
from tableside.games.colonist.sheet import Colonist
from tableside.rules.colonist import Check, CheckResult, Mode, StoryDie
from tableside.rules.colonist.parts import INSPIRATION_DIE, PUSH_DIE, STORY_DIE
from tableside.rules.dice import Source, Thrown
from tableside.rules.words import signed

_STORY_EFFECTS = {
    StoryDie.TWIST: "1 Inspiration, or an Edge next.",
    StoryDie.COMPLICATION: "a Bane next, or a setback.",
}


class CheckKind(Kind[Check, CheckResult]):
    name = "check"
    setup_type = Check
    face_keys = ("dice", "push", "inspiration")
    call_keys = ("skill", "uses", *CALLED)
    situation = Check.SITUATION
    can_fix = True

    def read(self, setup: Check, faces: Mapping[str, Any]) -> CheckResult:
        # A link gives the Push as text, and the log as a list of one face.
        push = "".join(map(str, faces.get("push", "")))
        return setup.read(faces.get("dice", ()), push, faces.get("inspiration", ()))

    def faces(self, result: CheckResult) -> Mapping[str, tuple[int, ...]]:
        push = (result.push_face,) if result.push_face else ()
        faces = {"dice": result.faces, "push": push, "inspiration": result.inspiration_faces}
        return {key: each for key, each in faces.items() if each}

    def fix(self, earlier: list[CheckResult], setup: Check, source: Source) -> CheckResult:
        """An extra die that a fix has dropped comes back as it was."""
        result = earlier[-1]
        extra = next((each.faces[2:] for each in reversed(earlier) if each.faces[2:]), ())
        return replace(result, faces=result.faces[:2] + extra).fix(setup, source)

    def targets(self, app: App, form: Form) -> Mapping[str, str]:
        check, seat = expect(Check, form.setup), form.seat
        roles: dict[str, str] = {}
        if not isinstance(seat, ColonistSeat):
            return roles
        # `attacks` and `colony` are imported on use, so that a plain check loads neither.
        if check.is_attack and (victim := seat.target(app.table)):
            from tableside.games.colonist import attacks

            roles |= attacks.targets(victim)
        if keeps_colony(app.table) and not check.enemy:
            from tableside.games.colonist import colony

            roles |= colony.targets(app.table, seat)
        return roles

    def moves(self, app: App, roll: Rolled[Check, CheckResult]) -> Iterable[Move]:
        if roll.setup.is_attack:
            from tableside.games.colonist import attacks

            return attacks.moves(app.table, roll.targets, roll.result)
        if COLONY_ID in roll.targets.values():
            from tableside.games.colonist import colony

            return colony.moves(roll.targets, roll.setup.skill, roll.result.goods)
        return ()

    def aftermath(self, entry: Entry, result: CheckResult) -> Iterable[str]:
        if result.check.is_attack:
            from tableside.games.colonist import attacks

            return attacks.aftermath(entry, result)
        if COLONY_ID in entry.targets.values():
            from tableside.games.colonist import colony

            return colony.aftermath(entry, result)
        return ()

    def has_victim(self, setup: Check) -> bool:
        return setup.is_attack

    def keeps_follow_up(self, before: CheckResult, after: CheckResult, follow_up: str) -> bool:
        return follow_up != "injury" or after.injures

    def thrown(self, step: str, earlier: list[Card], card: Card) -> list[Face]:
        def d10s(each: Card) -> int:
            return sum(die.sides == STORY_DIE.sides for die in each.dice)

        # An extra die that comes back was counted when it was first thrown.
        if step == FIX and any(d10s(each) >= d10s(card) for each in earlier):
            return []
        dice = super().thrown(step, earlier, card)
        if dice or step not in (REROLL, STORY_REROLL):
            return dice
        # A reroll gave the same face. The log does not say of which die, so the lowest stands in.
        is_story = step == STORY_REROLL
        rerolled = (die for die in card.dice if ("story" in die.style) == is_story)
        return [min(rerolled, key=lambda die: (-die.sides, die.face))]

    def costs(self, app: App, form: Form) -> Iterable[Move]:
        if form.seat is None:
            return ()
        check, colonist = expect(Check, form.setup), expect(Colonist, form.sheet)
        used = (each for each in colonist.effects if each.once and each.covers(check))
        return [Move(colonist.id, "effects", -1, each) for each in used]

    def tally(self, setup: Check, result: CheckResult) -> Mapping[str, int]:
        goods = {resource.label: amount for resource, amount in result.goods.items()}
        return goods if result.damage is None else {"damage": result.damage}

    def card(self, setup: Check, result: CheckResult) -> Card:
        flags = [f"{result.story.label}: {_STORY_EFFECTS[result.story]}"] if result.story else []
        if result.panic:
            flags.append("The Push’s 1 calls for a Panic Check.")
        hooks = {"story": result.story or "", "panic": "true" if result.panic else ""}
        return Card(
            result.verdict,
            result.total,
            _dice(result),
            result.working,
            result.outcome,
            gains=_gains(result),
            flags=tuple(flags),
            remarks=(
                *result.notes,
                f"Damage: {result.damage_working}." if result.hit else result.meaning,
            ),
            damage=result.damage,
            hooks=tuple((name, value) for name, value in hooks.items() if value),
        )

    def in_words(self, call: Check) -> str:
        parts = (
            (call.skill or call.uses or "any check").title(),
            call.sources,
            "" if call.mode is Mode.NORMAL else call.mode.title(),
            signed(call.bonus) if call.bonus else "",
            f"DC {call.dc}" if call.dc else "",
        )
        words = ", ".join(filter(None, parts))
        return f"{call.label}: {words}" if call.label else words


def _dice(result: CheckResult) -> tuple[Face, ...]:
    faces = [_d10(each) for each in result.dice]
    faces += (Face(INSPIRATION_DIE.sides, face, "luck") for face in result.inspiration_faces)
    if result.push_face:
        faces.append(Face(PUSH_DIE.sides, result.push_face))
    return tuple(faces)


def _d10(thrown: Thrown) -> Face:
    style = "" if thrown.kept else "dropped"
    if thrown.die == STORY_DIE:
        return Face(thrown.die.sides, thrown.face, f"story {style}".strip(), "Story")
    return Face(thrown.die.sides, thrown.face, style)


def _gains(result: CheckResult) -> str:
    if result.damage is not None:
        return f"{result.total} {result.verdict}"
    if result.check.dc is not None:
        return f"Tier: {result.tier.title()}"
    if len(result.yields) == 1:
        return result.yields[0].amount
    return " · ".join(f"{use}: {amount}" for use, amount in result.yields)
