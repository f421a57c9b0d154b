"""The row of a medic's choices: the patient, and which wound comes first."""

from itertools import permutations

from tableside.core.model.state import App
from tableside.core.model.table import expect
from tableside.core.play import forms
from tableside.core.play.kinds import Form
from tableside.games.colonist.characters.sheet import Colonist, everyone
from tableside.games.colonist.combat.tending import ORDER, PATIENT, in_order, is_tending, patient_of
from tableside.rules.colonist import Check
from tableside.rules.words import counted
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import select
from tableside.ui.drawing.regions import Part


def fields(app: App, form: Form) -> Part | None:
    wounded = [each for each in everyone(app.table) if each.wounds]
    if not (form.seat and wounded and is_tending(expect(Check, form.setup))):
        return None
    patient = patient_of(app.table, form.seat.edits)
    options = ((None, "Nobody"), *((each.id, _with_wounds(each)) for each in wounded))
    kinds = [*dict.fromkeys(in_order(patient, form.seat.edits))] if patient else []
    orders = tuple((",".join(each), ", then ".join(each)) for each in permutations(sorted(kinds)))
    return frame.field_row(
        "work",
        select(forms.change(form.id, PATIENT), "Patient", patient.id if patient else None, options),
        len(kinds) > 1
        and select(forms.change(form.id, ORDER), "Tend first", ",".join(kinds), orders),
    )


def _with_wounds(patient: Colonist) -> str:
    return f"{patient.title} · {counted(len(patient.wounds), 'wound')}"
