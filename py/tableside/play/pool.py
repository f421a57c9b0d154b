"""The pool form: named checks, LUC and damage."""

from tableside.play import forms, journal, records
from tableside.play.dispatch import command
from tableside.play.state import App, Notice, expect
from tableside.rules.fields import InputError
from tableside.rules.woin import Damage, Pool
from tableside.rules.words import counted
from tableside.table import lending
from tableside.table.adventurers import Adventurer, Training
from tableside.table.log import NO_CHANGE, Change, Counter, Entry
from tableside.table.records import new_id

# In a select, this marks a name from the sheet, as against plain dice.
FROM_SHEET = "@"
_NAMED_BY = {"attribute": "uses", "skill": "trained"}


@command
def rating(app: App, name: str, value: str) -> App:
    """Set the attribute or the skill, to a score, to dice, or to an entry of the sheet."""
    from_sheet = value.startswith(FROM_SHEET)
    app = _own_making(app, from_sheet=from_sheet)
    pool, adventurer = app.form_as(Pool), app.adventurer
    if not from_sheet:
        return app.with_form(pool.but(**{name: value, _NAMED_BY[name]: ""}))
    pool = adventurer.filled(pool.but(**{_NAMED_BY[name]: value.removeprefix(FROM_SHEET)}))
    asks = adventurer.missing(pool) and not app.fixing
    return app.with_form(pool)._replace(panel="missing" if asks else app.panel)


def _own_making(app: App, *, from_sheet: bool) -> App:
    """Before the dice change, let go of the check that they stood for."""
    desk = app.table.desk
    if app.fixing or app.linked:
        return app
    # Other plain dice are still the monster's attack, or the link's, with its cap and damage.
    if not from_sheet and (not desk.named or app.table.adventurer.monster):
        return app.on_desk(named="")
    return app._replace(table=lending.returned(app.table))


@command
def learn(app: App, name: str, value: str) -> App:
    """Write a number that the sheet lacked onto it."""
    pool, adventurer = app.form_as(Pool).but(**{name: value}), app.table.adventurer
    if name == "attribute" and pool.uses:
        attributes = {**adventurer.attributes, pool.uses: pool.attribute}
        adventurer = adventurer.but(attributes=attributes).with_luck_following(adventurer)
    elif name == "skill" and pool.trained:
        training = adventurer.training(pool.trained) or Training(id=new_id(), name=pool.trained)
        others = [each for each in adventurer.skills if each.id != training.id]
        adventurer = adventurer.but(skills=[*others, training.but(rating=pool.skill)])
    return app.put(records.identified(adventurer)).with_form(pool)


@command
def grade(app: App, value: str) -> App:
    """Set the grade. A sheet that has no name yet remembers it."""
    app, adventurer = forms.change(app, "grade", value), app.table.adventurer
    if adventurer.name or app.fixing or app.linked:
        return app
    return app.put(records.identified(adventurer).but(grade=value))


@command
def named(app: App, key: str) -> App:
    """Set up a named check, and make its owner the chosen character."""
    owner, check = expect(tuple, app.table.named_checks().get(key))
    recent = [each.id for _, each in app.table.on_desk(named=key).recent_checks()]
    table = lending.on_check(_taken_over(app).table, owner, check).on_desk(recent=recent)
    return app._replace(table=table, linked=None, panel="", typos={})


def _taken_over(app: App) -> App:
    """The state with a link's pool, if that is on screen, as the player's own form."""
    if not isinstance(app.linked, Pool):
        return app
    table = lending.lend(app.table, app.linked).on_desk(called=False)
    return app._replace(table=table, linked=None)


@command
def luck(app: App, value: str) -> App:
    app, adventurer = forms.change(app, "luck", value), app.table.adventurer
    if not app.fixing and (shortage := _shortage(adventurer, app.form_as(Pool).luck)):
        raise InputError(shortage)
    return app


def _shortage(adventurer: Adventurer, wanted: int) -> str:
    if adventurer.daily_luck is None or wanted <= adventurer.luck:
        return ""
    return f"{adventurer.title} has {counted(adventurer.luck, 'LUC die', 'LUC dice')} left."


def _spending(adventurer: Adventurer, wanted: int) -> Change:
    if adventurer.daily_luck is None or not wanted:
        return NO_CHANGE
    return Change(counters={Counter.LUCK: -min(wanted, adventurer.luck)})


def luck_for_fix(app: App, more: int) -> Change:
    """What a fix that adds or drops LUC dice does to the roller's supply."""
    entry = expect(Entry, app.entry)
    adventurer = app.table.get(entry.subject, Adventurer())
    if shortage := _shortage(adventurer, more):
        raise InputError(shortage)
    paid = -sum(each.change.counters.get(Counter.LUCK, 0) for each in entry.standing)
    return _spending(adventurer, max(more, -paid))


def roll(app: App) -> App:
    pool, adventurer = app.form_as(Pool), app.table.adventurer
    result = app.hand.throw(pool.roll, pool.read_total)
    first = journal.reading(app, result, change=_spending(adventurer, pool.luck))
    if _shortage(adventurer, pool.luck):
        shortage = f"That took {pool.luck} LUC, and {adventurer.title} had only {adventurer.luck}."
        app = app._replace(notice=Notice(shortage))
    app = _taken_over(app)
    if app.table.desk.called:
        app = app.on_desk(called=False)
    return journal.begin(forms.cleared(app), first, adventurer)


@command
def damage(app: App, dice: str = "") -> App:
    """Roll a hit's damage, or else the dice of the damage panel. The form stays as it is."""
    roll = Damage.of(dice) if dice else app.table.desk.damage
    result = app.hand.throw(roll.roll, roll.read_total)
    attacker = app.entry.subject if dice and app.entry else ""
    return journal.begin(
        app, journal.reading(app, result), app.table.get(attacker, app.table.adventurer)
    )


@command
def change_damage(app: App, name: str, value: str) -> App:
    changed = Damage.of(value) if name == "all" else app.table.desk.damage.but(**{name: value})
    return app.on_desk(damage=changed)


@command
def refill(app: App) -> App:
    adventurer = records.identified(app.table.adventurer)
    refilled = adventurer.but(luck=adventurer.daily_luck or 0)
    return app.put(refilled).undoable("LUC is refilled.", adventurer)
