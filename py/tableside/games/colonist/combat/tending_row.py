"""A medic's choices: the patient, and which wound comes first."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from tableside.core.model.log import Entry
from tableside.core.model.state import App, Control
from tableside.core.play import dispatch, forms, rolling
from tableside.core.play.actions import command, field_command
from tableside.games.colonist.characters.sheet import Colonist, everyone
from tableside.games.colonist.checks import corrections
from tableside.games.colonist.checks.check_kind import being_fixed
from tableside.games.colonist.checks.context import CheckContext
from tableside.games.colonist.checks.seat import ORDER, PATIENT, CheckForm, ColonistSeat
from tableside.games.colonist.combat.tending import can_be_tended, in_order, moves
from tableside.games.colonist.events import EVENT
from tableside.rules.colonist import Tier, Use
from tableside.rules.words import counted
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import action_list, button, chip, select
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Part

# The patients who get a button of their own. The list has them all.
_MOST_OFFERED = 2


def fields(app: App, form: CheckForm, seat: ColonistSeat) -> Part | None:
    patient = seat.patient(app.table)
    whom, first = forms.change(form.id, PATIENT), forms.change(form.id, ORDER)
    return _row(everyone(app.table), patient, seat.wounds(patient) if patient else (), whom, first)


def to_fix(app: App) -> Part | None:
    entry, intent = being_fixed(app)
    patient = corrections.at_the_throw(app.table, entry, intent.context.patient)
    return _row(
        _as_they_were(app, entry), patient, intent.context.wounds, fix_patient(), fix_order()
    )


def _as_they_were(app: App, entry: Entry) -> list[Colonist]:
    found = (corrections.at_the_throw(app.table, entry, each.id) for each in app.cast)
    return [each for each in found if each]


def _row(
    cast: Sequence[Colonist],
    patient: Colonist | None,
    wounds: Sequence[str],
    whom: Control,
    first: Control,
) -> Part | None:
    wounded = sorted(filter(can_be_tended, cast), key=lambda each: (each.enemy, each.guest))
    # The patient of a roll that is being fixed may have left play since.
    if patient and patient not in wounded:
        wounded.append(patient)
    if not wounded:
        return None
    options = ((None, "Nobody"), *((each.id, f"{each.title} · {_needs(each)}") for each in wounded))
    offered = () if patient else wounded[:_MOST_OFFERED]
    kinds = [*dict.fromkeys(wounds)]
    orders = tuple((",".join(each), ", then ".join(each)) for each in permutations(sorted(kinds)))
    return frame.field_row(
        "work",
        *(chip(dispatch.fill(whom, it.id), f"Tend {it.title}", _needs(it)) for it in offered),
        select(whom, "Patient", patient.id if patient else None, options),
        len(kinds) > 1 and select(first, "Tend first", ",".join(kinds), orders),
    )


def _needs(patient: Colonist) -> str:
    return "on another phone" if patient.guest else counted(len(patient.wounds), "wound")


def offers(app: App, entry: Entry) -> Iterator[Node]:
    """After a Medical check with no patient, a button for each colonist whom it could tend."""
    if not (CheckContext.of(entry.current).patient or forms.roller(app, entry).is_nobody):
        wounded = [it for it in _as_they_were(app, entry) if it.wounds and not it.enemy]
        for each in wounded[:_MOST_OFFERED]:
            yield button(tend(entry.id, each.id), f"Tend {each.title}", style="suggested")


@command
def tend(app: App, key: str, who: str) -> App:
    """Give a check that is already rolled its patient, as a Fix in one tap."""
    app = rolling.fix.run(fix_patient.run(rolling.start_fix.run(app, key), who))
    # The patient is on this phone, so no other has anything to take back.
    return app._replace(correction="")


@field_command
def fix_patient(app: App, value: str) -> App:
    return forms.with_fix(app, corrections.for_patient(app.table, *being_fixed(app), value))


@field_command
def fix_order(app: App, value: str) -> App:
    _, intent = being_fixed(app)
    context = intent.context.but(wounds=in_order(intent.context.wounds, value))
    return forms.with_fix(app, intent._replace(context=context))


def told_field(patient: Colonist) -> Node:
    """For a Medical check that was rolled on another phone."""
    options = tuple((tier, Use.TEND.yields(tier).amount) for tier in Tier)
    is_needed = bool(patient.wounds) and not patient.guest
    return is_needed and action_list(be_tended(patient.id), "Tended by a medic", options)


@field_command
def be_tended(app: App, value: str, who: str) -> App:
    if not value:
        return app
    patient = app.sheet_as(Colonist, who)
    tended = list(moves(who, patient.wounds, Tier(value)))
    return EVENT.record(app, "Tending", f"{counted(len(tended), 'wound')} tended", tended, patient)
