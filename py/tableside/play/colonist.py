"""The Colonist form, and the consequences of its rolls."""

from tableside.play import forms, journal, records
from tableside.play.dispatch import command
from tableside.play.state import App, Notice, expect
from tableside.rules.colonist import Attribute, Check, CheckResult, PanicCheck, StoryDie
from tableside.rules.colonist.panic import ANXIOUS, ANXIOUS_PENALTY, RELIEF_DIE
from tableside.rules.colonist.parts import STORY_DIE
from tableside.rules.fields import InputError
from tableside.table.colonists import Colonist, Effect, Once
from tableside.table.log import Change, Counter, Entry, Reading, Step
from tableside.table.records import new_id


@command
def skill(app: App, name: str) -> App:
    return _picked(app, skill=name, uses=None)


@command
def uses(app: App, attribute: str) -> App:
    """Make a check with no skill."""
    return _picked(app, skill=None, uses=attribute, points=0)


def _picked(app: App, **picks: object) -> App:
    check = app.form_as(Check).updated(picks)
    if app.screen != "check":
        return app.with_form(check)
    if app.fixing:
        colonist = roller(app)
        later = _gained_since(app, expect(Entry, app.entry))
        effects = sum(each.amount for each in colonist.effects_on(check) if each.id not in later)
        return app.with_form(colonist.filled(check).but(effects=effects))
    # A label goes with the skill that it was given for.
    label = "" if app.form_as(Check).tested else check.label
    return app.owning(app.table.colonist.filled(check).but(label=label))


def _gained_since(app: App, roll: Entry) -> set[str]:
    """The effects that later rolls brought, such as Anxious. They did not bear on this one."""
    readings = (
        each for entry in app.table.entries if entry.id > roll.id for each in entry.standing
    )
    return {effect.id for reading in readings for effect in reading.change.gained}


@command
def number(app: App, name: str, value: str) -> App:
    """Set the attribute or the points. A colonist who has no name yet remembers them."""
    app = forms.change(app, name, value)
    check, colonist = app.form_as(Check), app.table.colonist
    if colonist.name or app.fixing:
        return app
    if name == "attribute" and check.tested:
        colonist = colonist.but(attributes={**colonist.attributes, check.tested: check.attribute})
    elif name == "points" and check.skill:
        colonist = colonist.but(skills={**colonist.skills, check.skill: check.points})
    else:
        return app
    return app.put(records.identified(colonist))


def roll(app: App) -> App:
    check, colonist = app.next_check, app.table.colonist
    result = check.roll(app.hand.source)
    spent = () if app.linked else tuple(each for each in colonist.effects_on(check) if each.once)
    first = journal.reading(app, result, change=Change(spent=spent))
    return journal.begin(forms.cleared(app), first, colonist)


def roller(app: App) -> Colonist:
    """Whoever made the roll on screen, even if another colonist was chosen since."""
    return app.table.get(app.entry.subject if app.entry else "", app.table.colonist)


def _amend(
    app: App, result: CheckResult, step: Step, change: Change, entry: Entry | None = None
) -> App:
    """Add a step to the roll on screen, or to an earlier one."""
    entry = expect(Entry, entry or app.entry)
    colonist = records.identified(app.table.get(entry.subject, app.table.colonist))
    later = journal.reading(app, result, step, change)
    entry = entry.but(subject=colonist.id, who=entry.who or colonist.name)
    return journal.amend(app.put(colonist), entry, later)


def _result(app: App) -> CheckResult:
    return expect(CheckResult, app.result if app.entry else None)


def _require_inspiration(colonist: Colonist) -> None:
    if colonist.inspiration < 1:
        raise InputError(f"{colonist.title} has no Inspiration to spend.")


@command
def push(app: App) -> App:
    result = _result(app).push(app.hand.source)
    change = Change(counters={Counter.STRESS: 1, Counter.PANIC: int(result.panic)})
    return _amend(app, result, Step.PUSH, change)


@command
def take(app: App, gift: str, key: str = "") -> App:
    """Take what the Story Die offers: `inspiration` or an `edge`; a `bane` or a `setback`."""
    entry = expect(Entry, app.table.log.get(key) if key else app.entry)
    result, story = expect(CheckResult, entry.current.result), expect(StoryDie, entry.open_offer)
    if gift == Counter.INSPIRATION:
        change = Change(counters={Counter.INSPIRATION: 1})
    elif gift == "setback":
        change = Change()
    else:
        change = Change(gained=(Effect(id=new_id(), name=story.label, once=Once(gift)),))
    return _amend(app, result, Step.OFFER, change, entry)


@command
def inspire(app: App) -> App:
    _require_inspiration(roller(app))
    result = _result(app).inspire(app.hand.source)
    return _amend(app, result, Step.INSPIRATION, Change(counters={Counter.INSPIRATION: -1}))


@command
def reroll(app: App, position: str) -> App:
    before = _result(app)
    is_story = int(position) < len(before.dice) and before.dice[int(position)].die == STORY_DIE
    # Ruling 5: a new Story Die replaces the old one's effect, so its gift goes back.
    taken = expect(Entry, app.entry).offer_taken if is_story else None
    returned = taken.change.reversed() if taken else Change()
    _require_inspiration(returned.applied(roller(app)))
    result = before.reroll(int(position), app.hand.source)
    cost = returned.counters.get(Counter.INSPIRATION, 0) - 1
    change = returned.but(counters={Counter.INSPIRATION: cost})
    return _amend(app, result, Step.STORY_REROLL if is_story else Step.REROLL, change)


@command
def panic(app: App, key: str = "") -> App:
    colonist = app.table.get(key, app.table.colonist)
    result = PanicCheck(stress=colonist.stress).roll(app.hand.source)
    gained = []
    if result.outcome is ANXIOUS and all(each.name != ANXIOUS.name for each in colonist.effects):
        dexterity = Attribute.DEXTERITY
        gained = [
            Effect(id=new_id(), name=ANXIOUS.name, amount=ANXIOUS_PENALTY, attribute=dexterity)
        ]
    change = Change(counters={Counter.PANIC: -min(colonist.panic, 1)}, gained=tuple(gained))
    app = _aside(app, colonist, "Panic Check", f"{result}. {result.outcome.effect}", change)
    ending = "" if result.outcome is ANXIOUS else " Tap Stress when it is over."
    notice = expect(Notice, app.notice)._replace(
        headline=f"{result.total} {result.outcome.name}",
        text=f"Panic Check: {result.working}. {result.outcome.effect}{ending}",
    )
    return app._replace(notice=notice)


@command
def relieve(app: App) -> App:
    colonist = app.table.colonist
    _require_inspiration(colonist)
    face = RELIEF_DIE.throw(app.hand.source)
    relief = min(face, colonist.stress)
    change = Change(counters={Counter.INSPIRATION: -1, Counter.STRESS: -relief})
    return _aside(
        app, colonist, "Stress relief", f"{relief} Stress removed ({face} on the d4).", change
    )


def _aside(app: App, colonist: Colonist, what: str, text: str, change: Change) -> App:
    """Log a side roll and show it as a notice, so that the check's result and Push stay."""
    colonist = records.identified(colonist)
    first = Reading(what=what, text=text, entered=journal.was_entered(app), change=change)
    app = journal.begin(app.put(colonist), first, colonist, show=False)
    notice = Notice(f"{what}: {text}", "Undo", f"rolls.undo {max(app.table.log)}")
    return app._replace(panel="", notice=notice)


@command
def buy_edge(app: App) -> App:
    colonist = app.table.colonist
    _require_inspiration(colonist)
    edge = Effect(id=new_id(), name="Inspiration", once=Once.EDGE)
    change = Change(counters={Counter.INSPIRATION: -1}, gained=(edge,))
    app = app.put(change.applied(colonist))._replace(panel="")
    return app.undoable("1 Inspiration spent on an Edge.", colonist)


@command
def end_break(app: App) -> App:
    colonist = records.identified(app.table.colonist)
    return app.put(colonist.but(stress=0)).undoable("The break is over: Stress is 0.", colonist)
