"""What the card of a check says."""

from collections.abc import Iterator

from tableside.core.model.ledger import ResolvedEntry
from tableside.core.play.cards import Card, Face
from tableside.games.colonist.characters.counts import PANIC
from tableside.games.colonist.checks import story
from tableside.games.colonist.checks.context import CheckContext
from tableside.games.colonist.checks.faces import faces_of
from tableside.games.colonist.combat import attacks, tending
from tableside.games.colonist.work import colony
from tableside.rules.colonist import CheckResult, StoryDie
from tableside.rules.colonist.dice import INSPIRATION_DIE, PUSH_DIE

_STORY_EFFECTS = {
    StoryDie.TWIST: "1 Inspiration, or an Edge next.",
    StoryDie.COMPLICATION: "a Bane next, or a setback.",
}


def as_thrown(result: CheckResult) -> Card:
    goods = {resource.label: amount for resource, amount in result.goods.items()}
    hooks = {"story": result.story or "", "panic": "true" if result.panic else ""}
    return Card(
        result.verdict,
        result.total,
        _faces(result),
        result.working,
        result.outcome,
        gains=_gains(result),
        tally=goods if result.damage is None else {"damage": result.damage},
        remarks=(*result.notes, _meaning(result)),
        damage=result.damage,
        inflicts=result.injures,
        hooks=tuple((name, value) for name, value in hooks.items() if value),
    )


def _faces(result: CheckResult) -> tuple[Face, ...]:
    inspired = (Face(INSPIRATION_DIE.sides, face, "luck") for face in result.inspiration_faces)
    pushed = [Face(PUSH_DIE.sides, result.push_face)] if result.push_face else []
    return *faces_of(result.dice), *inspired, *pushed


def _gains(result: CheckResult) -> str:
    if result.damage is not None:
        return ""
    if result.check.dc is not None:
        return f"Tier: {result.tier.title()}"
    if len(result.yields) == 1:
        return result.yields[0].amount
    return " · ".join(f"{use}: {amount}" for use, amount in result.yields)


def _meaning(result: CheckResult) -> str:
    """An attack leads with its damage, so its total and its tier are given here."""
    if not result.hit:
        return result.meaning
    working = "" if result.damage_working == str(result.damage) else result.damage_working
    return f"{result.total} {result.verdict}." + (f" Damage: {working}." if working else "")


def with_consequences(card: Card, result: CheckResult, resolved: ResolvedEntry) -> Card:
    entry, context = resolved.entry, CheckContext.of(resolved.entry.current)
    card = card._replace(flags=tuple(_flags(result, resolved)))
    if result.check.is_attack:
        aftermath = tuple(attacks.aftermath(resolved, result))
        return card._replace(aftermath=aftermath, heading=attacks.heading(entry, result.check))
    if tending.is_tending(result.check) and entry.id:
        is_elsewhere = entry.messages and (context.patient or not context.has_wounded)
        gains = "" if is_elsewhere else tending.tended(resolved)
        return card._replace(gains=gains, aftermath=tuple(tending.aftermath(resolved)))
    if context.stockpile:
        return card._replace(
            gains=". ".join((card.gains, *colony.progress(resolved))),
            aftermath=tuple(colony.why_not_banked(resolved, result)),
            tally=colony.banked(resolved.changes),
        )
    return card


def _flags(result: CheckResult, resolved: ResolvedEntry) -> Iterator[str]:
    """What the dice ask of the player. A follow-up that has answered it has a line of its own."""
    if result.story and not resolved.follow_up(story.LATE_ANSWER.name):
        answer = story.answer_in_words(resolved.entry)
        yield f"{result.story.label}: {answer or _STORY_EFFECTS[result.story]}"
    if result.panic and not resolved.follow_up(PANIC):
        yield "The Push’s 1 calls for a Panic Check."
