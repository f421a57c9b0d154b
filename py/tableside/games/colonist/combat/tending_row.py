"""The row of a medic's choices: the patient, and which wound comes first."""

from collections.abc import Sequence
from itertools import permutations

from tableside.core.model import ledger
from tableside.core.model.records import without
from tableside.core.model.state import App, Control, Fixing
from tableside.core.model.table import Table, expect
from tableside.core.play import forms
from tableside.core.play.actions import field_command
from tableside.core.play.kinds import Form
from tableside.games.colonist.characters.sheet import Colonist, everyone
from tableside.games.colonist.combat.tending import (
    ORDER,
    PATIENT,
    WOUNDS,
    in_order,
    is_tending,
    patient_of,
)
from tableside.rules.colonist import Check
from tableside.rules.words import counted
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import select
from tableside.ui.drawing.regions import Part


def fields(app: App, form: Form) -> Part | None:
    if not (form.seat and is_tending(expect(Check, form.setup))):
        return None
    patient = patient_of(app.table, form.seat.edits)
    wounds = in_order(patient.wounds, form.seat.edits.get(ORDER, "")) if patient else []
    return _row(
        app.table, patient, wounds, forms.change(form.id, PATIENT), forms.change(form.id, ORDER)
    )


def to_fix(app: App, form: Form) -> Part | None:
    if form.sheet.is_nobody or not is_tending(expect(Check, form.setup)):
        return None
    table, intent = _untended(app), expect(Fixing, app.mode).intent
    patient = table.find(intent.targets.get(PATIENT, ""), Colonist)
    return _row(table, patient, intent.circumstances.get(WOUNDS, ()), fix_patient(), fix_order())


def _untended(app: App) -> Table:
    """The table with the wounds that the roll which is being fixed has tended."""
    return ledger.as_it_stood(app.table, app.table.entry(expect(Fixing, app.mode).entry))


def _row(
    table: Table, patient: Colonist | None, wounds: Sequence[str], whom: Control, first: Control
) -> Part | None:
    wounded = [each for each in everyone(table) if each.wounds]
    # The patient of a roll that is being fixed may have left play since.
    if patient and patient not in wounded:
        wounded.append(patient)
    if not wounded:
        return None
    wounded.sort(key=lambda each: each.enemy)
    options = ((None, "Nobody"), *((each.id, _with_wounds(each)) for each in wounded))
    kinds = [*dict.fromkeys(wounds)]
    orders = tuple((",".join(each), ", then ".join(each)) for each in permutations(sorted(kinds)))
    return frame.field_row(
        "work",
        select(whom, "Patient", patient.id if patient else None, options),
        len(kinds) > 1 and select(first, "Tend first", ",".join(kinds), orders),
    )


def _with_wounds(patient: Colonist) -> str:
    return f"{patient.title} · {counted(len(patient.wounds), 'wound')}"


@field_command
def fix_patient(app: App, value: str) -> App:
    intent = expect(Fixing, app.mode).intent
    targets, then = without(intent.targets, PATIENT), without(intent.circumstances, WOUNDS)
    if patient := _untended(app).find(value, Colonist):
        targets[PATIENT], then[WOUNDS] = patient.id, patient.wounds
    return forms.with_fix(app, intent._replace(targets=targets, circumstances=then))


@field_command
def fix_order(app: App, value: str) -> App:
    intent = expect(Fixing, app.mode).intent
    wounds = in_order(intent.circumstances.get(WOUNDS, ()), value)
    then = {**intent.circumstances, WOUNDS: wounds}
    return forms.with_fix(app, intent._replace(circumstances=then))
