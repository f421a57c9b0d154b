"""The roll for a Major Injury, after a Triumph that was rolled here or called out."""

from collections.abc import Iterable

from tableside.core.model import ledger
from tableside.core.model.characters import DEAD, MOST_IN_PLAY, Character
from tableside.core.model.contexts import TARGET, Context
from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import VICTIM, Entry, Step
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table
from tableside.core.play import roll_steps, rolling
from tableside.core.play.actions import command
from tableside.core.play.cards import Card
from tableside.core.play.harm import Harm, Victims
from tableside.core.play.kinds import Evaluation
from tableside.games.colonist.characters.conditions import CONDITIONS, INJURIES
from tableside.games.colonist.checks.check_kind import CheckKind
from tableside.games.colonist.checks.faces import faces_of
from tableside.rules.colonist import CheckResult
from tableside.rules.colonist.fights import InjuryResult, MajorInjury
from tableside.rules.fields import InputError, Integer
from tableside.ui.rolls.kinds import KindOnScreen


class Injured(Context):
    # Which of a called hit's victims has this injury, counting from 0.
    position: int = Integer("Position", 0, MOST_IN_PLAY).default(0)
    # That victim, or someone who rolls an injury of their own.
    injured: str = TARGET.default("")


InjuryIntent = Intent[MajorInjury, Character, Injured]


class _Injury(KindOnScreen[MajorInjury, InjuryResult, Character, Injured]):
    name = "injury"
    setup_type = MajorInjury
    context_type = Injured

    def card(self, setup: MajorInjury, result: InjuryResult) -> Card:
        condition = INJURIES.get(result.verdict)
        effect = str(condition or "it kills")
        return Card(
            result.verdict,
            result.total,
            faces_of(result.dice),
            result.working,
            remarks=(f"{effect[0].upper()}{effect[1:]}.",),
            worded=tuple(CONDITIONS),
            is_harm=True,
        )

    def final_card(self, card: Card, result: InjuryResult, resolved: ResolvedEntry) -> Card:
        if death := resolved.change(DEAD):
            card = card._replace(remarks=(f"{death.whose} is dead.",))
        # At the table, the number on the die would be taken for damage.
        return card._replace(total=None) if resolved.entry.id else card

    def moves(self, table: Table, intent: InjuryIntent, result: InjuryResult) -> Iterable[Move]:
        condition = INJURIES.get(result.verdict)
        return [
            Move(who, condition.name if condition else DEAD, 1)
            for who in intent.context.targets.values()
        ]

    def following(
        self, table: Table, intent: InjuryIntent, was: Evaluation, cause: Evaluation
    ) -> InjuryIntent | None:
        if not isinstance(cause.setup, Harm):
            context = Injured(victim=cause.targets.get(VICTIM, ""))
            is_owed = cause.card.inflicts and not _is_guest(table, context.victim)
            return intent._replace(context=context) if is_owed else None
        victim = _injured_by(table, cause.step).get(intent.context.position)
        if victim is None:
            return None
        return intent._replace(roller=victim, context=intent.context.but(injured=victim.id))


INJURY = _Injury()


def _is_guest(table: Table, who: str) -> bool:
    sheet = table.find(who, Character)
    return sheet is not None and sheet.guest


def is_owed(app: App, attack: Entry, result: CheckResult) -> bool:
    """Whether an attack still has a Major Injury to roll here. A guest rolls their own."""
    if not result.injures or _is_guest(app.table, attack.targets.get(VICTIM, "")):
        return False
    return ledger.resolve(app.table, attack).follow_up(INJURY.name) is None


@command
def injure(app: App, key: str) -> App:
    attack, intent, result = roll_steps.standing(app, CheckKind(), key)
    if not is_owed(app, attack, result):
        raise InputError("This attack has no Major Injury left to roll on this phone.")
    context = Injured(victim=intent.context.victim)
    injury: InjuryIntent = Intent(intent.roller, MajorInjury(), context=context)
    return rolling.announce(*roll_steps.begin(app, INJURY, injury, parent=attack))


def own_injury(
    app: App, sheet: Character, hit: Entry | None = None, position: int = 0
) -> tuple[App, Entry]:
    intent = Intent(sheet, MajorInjury(), context=Injured(injured=sheet.id, position=position))
    return roll_steps.begin(app, INJURY, intent, parent=hit)


def _injured_by(table: Table, hit: Step) -> dict[int, Character]:
    """Those whose injury from a called hit is rolled on this phone, by their position in it."""
    victims = Victims.of(hit).victims if Harm(**hit.setup).triumph else ()
    sheets = enumerate(table.find(key, Character) for key in victims)
    return {at: each for at, each in sheets if each and not each.guest}


def after_hit(app: App, hit: Entry) -> App:
    """Roll the injuries of a called Triumph that have not been rolled yet."""
    rolled = {Injured.of(each.current).position for each in app.table.follow_ups(hit)}
    for at, victim in _injured_by(app.table, hit.current).items():
        if at not in rolled:
            app, _ = own_injury(app, victim, app.table.log[hit.id], at)
    return app
