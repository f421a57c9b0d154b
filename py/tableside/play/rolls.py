"""Roll, and the second thoughts that can follow any roll: Fix and Undo."""

from tableside.play import colonist, journal, pool
from tableside.play.dispatch import as_typed, command, run
from tableside.play.state import App, Notice, expect
from tableside.rules.colonist import Check, CheckResult
from tableside.rules.fields import InputError
from tableside.rules.woin import Pool, PoolResult
from tableside.rules.woin.damage import DamageResult
from tableside.table import links
from tableside.table.log import NO_CHANGE, Counter, Entry, Step


@command
def roll(app: App) -> App:
    app = as_typed(app)
    if app.screen == "check":
        return colonist.roll(app)
    if app.screen == "pool":
        return pool.damage(app) if app.panel == "damage" else pool.roll(app)
    return run(app, "contests.roll")


@command
def start_fix(app: App) -> App:
    result = app.result
    setup = result and links.setup_behind(result)
    return app._replace(fixing=setup if isinstance(setup, Check | Pool) else None, panel="")


@command
def cancel_fix(app: App) -> App:
    return app._replace(fixing=None, panel="")


@command
def fix(app: App) -> App:
    app = as_typed(app)
    before, source = app.result, app.hand.source
    if before is None or app.fixing == links.setup_behind(before):
        return cancel_fix(app)
    after: CheckResult | PoolResult
    if isinstance(before, CheckResult):
        after, change = before.fix(app.form_as(Check), source), NO_CHANGE
    else:
        after = expect(PoolResult, before).fix(app.form_as(Pool), source)
        change = pool.luck_for_fix(app, after.setup.luck - expect(PoolResult, before).setup.luck)
    fixed = journal.reading(app, after, Step.FIX, change)
    return cancel_fix(journal.amend(app, expect(Entry, app.entry), fixed))


@command
def undo(app: App, key: str) -> App:
    """Take back a roll's last step with its side effects. The log keeps it, struck out."""
    entry, shown = expect(Entry, app.table.log.get(key)), app.entry
    if entry.undone:
        raise InputError("That roll is already undone.")
    change, subject = entry.current.change.reversed(), app.table.records.get(entry.subject)
    if getattr(subject, "inspiration", 1) + change.counters.get(Counter.INSPIRATION, 0) < 0:
        raise InputError("That Inspiration is spent. Undo its use first, or set the counter.")
    if any(each.once and each not in getattr(subject, "effects", ()) for each in change.spent):
        raise InputError("That Edge or Bane is used up. Undo the roll that used it first.")
    app = journal.written(app, entry.without_last_step(), change)
    if entry is shown and isinstance(entry.current.result, DamageResult):
        app = journal.showing_last(app, entry.subject, PoolResult, before=entry.id)
    return app._replace(panel="", notice=Notice(f"Undone: {entry.current.step}, {entry.heading}."))
