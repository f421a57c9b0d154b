"""A medic's choices: the patient, and which wound comes first."""

from collections.abc import Sequence
from itertools import permutations

from tableside.core.model.state import App, Control
from tableside.core.play import dispatch, forms
from tableside.core.play.actions import field_command
from tableside.games.colonist.characters.sheet import Colonist, everyone
from tableside.games.colonist.checks.seat import ORDER, PATIENT, CheckForm, ColonistSeat
from tableside.games.colonist.combat.tending import can_be_tended, moves
from tableside.games.colonist.events import EVENT
from tableside.rules.colonist import Tier, Use
from tableside.rules.words import counted
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import action_list, chip, select
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Part

# The patients who get a button of their own. The list has them all.
MOST_OFFERED = 2


def fields(app: App, form: CheckForm, seat: ColonistSeat) -> Part | None:
    patient = seat.patient(app.table)
    whom, first = forms.change(form.id, PATIENT), forms.change(form.id, ORDER)
    return row(everyone(app.table), patient, seat.wounds(patient) if patient else (), whom, first)


def row(
    cast: Sequence[Colonist],
    patient: Colonist | None,
    wounds: Sequence[str],
    whom: Control,
    first: Control,
) -> Part | None:
    """`whom` is the control that picks the patient, and `first` the one that orders the wounds."""
    wounded = sorted(filter(can_be_tended, cast), key=lambda each: (each.enemy, each.guest))
    # The patient of a roll that is being fixed may have left play since.
    if patient and patient not in wounded:
        wounded.append(patient)
    if not wounded:
        return None
    options = ((None, "Nobody"), *((each.id, f"{each.title} · {_needs(each)}") for each in wounded))
    offered = () if patient else wounded[:MOST_OFFERED]
    kinds = [*dict.fromkeys(wounds)]
    orders = tuple((",".join(each), ", then ".join(each)) for each in permutations(sorted(kinds)))
    return frame.choices(
        "work",
        "Whom to tend",
        *(chip(dispatch.fill(whom, it.id), f"Tend {it.title}", _needs(it)) for it in offered),
        select(whom, "Patient", patient.id if patient else None, options),
        len(kinds) > 1 and select(first, "Tend first", ",".join(kinds), orders),
    )


def _needs(patient: Colonist) -> str:
    return "on another phone" if patient.guest else counted(len(patient.wounds), "wound")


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
