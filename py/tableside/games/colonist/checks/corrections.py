"""A check that is being fixed, as it would have been rolled with the player's corrections.

Scores and traits are read from the sheet again. Conditions and cover stay as at the throw.
"""

from tableside.core.model import ledger
from tableside.core.model.log import VICTIM, Entry
from tableside.core.model.records import without
from tableside.core.model.state import App, Intent
from tableside.core.model.table import expect
from tableside.games.colonist.characters.conditions import effects_of
from tableside.games.colonist.characters.effects import influences
from tableside.games.colonist.characters.sheet import COVER, Colonist
from tableside.games.colonist.checks.seat import OUT_OF_BAND, ColonistSeat
from tableside.games.colonist.combat import attacks
from tableside.games.colonist.work import colony
from tableside.rules.colonist import Check, Resource, Skill
from tableside.rules.colonist.influences import Influence

# Among a check's circumstances, beside its victim and their cover: those of its roller.
CONDITIONS = "conditions"


def bearing_on(intent: Intent[Check]) -> tuple[Influence, ...]:
    colonist, check, _, circumstances, _ = intent
    effects = (*expect(Colonist, colonist).effects, *effects_of(circumstances.get(CONDITIONS, {})))
    cover, out_of_band = circumstances.get(COVER, 0), circumstances.get(OUT_OF_BAND, False)
    hindrances = (
        attacks.hindrances(check, cover, out_of_band=out_of_band) if check.is_attack else ()
    )
    return *influences(effects, check), *hindrances


def at_victim(app: App, entry: Entry, intent: Intent[Check], key: str) -> Intent[Check]:
    """The attack on someone as they were before it, or on nobody on this phone."""
    victim = ledger.as_it_stood(app.table, entry).find(key, Colonist)
    targets, circumstances = without(intent.targets, VICTIM), {**intent.circumstances, VICTIM: key}
    if victim:
        targets[VICTIM] = key
    logged = entry.current.circumstances
    is_same = key == logged.get(VICTIM)
    circumstances[COVER] = logged.get(COVER, 0) if is_same else victim.cover if victim else 0
    check = attacks.against(intent.setup, victim)
    if victim and is_same and VICTIM in entry.targets:
        thrown = Check(**entry.current.setup)
        check = check.but(armor=thrown.armor, tough=thrown.tough)
    return Intent(intent.roller, check, targets, circumstances)


def corrected(app: App, entry: Entry, before: Check, intent: Intent[Check]) -> Intent[Check]:
    colonist, check = expect(Colonist, intent.roller), intent.setup
    is_new_pick = (check.skill, check.uses) != (before.skill, before.uses)
    if not colonist.is_nobody:
        seat = expect(ColonistSeat, app.seat(colonist))
        if is_new_pick:
            use = seat.use(app.table, colonist, check.skill)
            check = check.updated({**colonist.numbers(check), "use": use})
        if is_new_pick or check.use != before.use or (check.dc is None) != (before.dc is None):
            intent = intent._replace(setup=seat.armed(attacks.unarmed(check), colonist))
            victim = seat.target(app.table)
            key = intent.circumstances.get(VICTIM, entry.targets.get(VICTIM, victim and victim.id))
            intent = at_victim(app, entry, intent, key or "")
        # A roll from before format 3 has not kept its conditions apart from its traits.
        if is_new_pick or CONDITIONS in intent.circumstances:
            intent = intent._replace(setup=intent.setup.but(influences=bearing_on(intent)))
    elif check.dc is not None and before.dc is None:
        intent = intent._replace(setup=attacks.unarmed(check))
    if not intent.setup.is_attack and VICTIM in intent.targets:
        intent = intent._replace(
            setup=attacks.against(intent.setup, None), targets=without(intent.targets, VICTIM)
        )
    return _with_food_to_cook(app, entry, intent)


def _with_food_to_cook(app: App, entry: Entry, intent: Intent[Check]) -> Intent[Check]:
    """A fix to Cooking pays its Food now, and not with any that the roll itself has brought."""
    thrown, stock = Check(**entry.current.setup), colony.stockpile(app.table)
    was_cooking = thrown.skill is Skill.COOKING and thrown.dc is None
    is_cooking = intent.setup.skill is Skill.COOKING
    if not stock or colony.STOCKPILE not in intent.targets or was_cooking or not is_cooking:
        return intent
    own = colony.banked(ledger.changes(app.table, entry)).get(Resource.FOOD.label, 0)
    stores = colony.stores(stock.moved_by_hand(Resource.FOOD, -own))
    return intent._replace(targets=without(intent.targets, colony.KITCHEN) | stores)
