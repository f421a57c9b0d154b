"""The fields of a Colonist check."""

from functools import lru_cache

from tableside.core.model.state import Answering, App, Control
from tableside.core.play import forms
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.checks import picks
from tableside.games.colonist.checks.seat import CheckForm
from tableside.rules.colonist import USES, Attribute, Check, Mode, Outcome, Skill
from tableside.rules.colonist.check import ATTRIBUTE
from tableside.rules.colonist.tables import MOST_POINTS, POINTS_PER_MODIFIER, skill_modifier
from tableside.rules.dice import Verdict
from tableside.rules.words import signed
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import Options, form_number, including, select, text, titled
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, cached, group, region

_SKILLS = h.div("#skills", role="radiogroup", aria_label="Skill")
_ATTRIBUTES: Options = tuple((n, signed(n)) for n in range(ATTRIBUTE.low, ATTRIBUTE.high + 1))
_MODES: Options = ((Mode.NORMAL, "Neither"), *titled((Mode.AUGMENTED, Mode.IMPAIRED)))
_DCS: Options = ((None, "None"), *((dc, str(dc)) for dc in range(5, 26)))


def skills(form: CheckForm, *, is_unfolded: bool = False) -> Group:
    """The twelve skills, a column for each attribute, with what a colonist's sheet adds to each.

    Unfolded in a panel, none is checked, since a tap on a checked radio button does nothing.
    """
    picked = None if is_unfolded else form.setup.skill
    return _skills(picks.pick_skill(form.id), picked, form.sheet if form.seat else None)


@lru_cache(maxsize=64)
def _skills(control: Control, picked: Skill | None, colonist: Colonist | None) -> Group:
    return group(
        _SKILLS,
        *(_skill(control, _modifier(colonist, it), it is picked, skill=it) for it in Skill),
    )


def _modifier(colonist: Colonist | None, skill: Skill) -> str:
    if colonist is None or (colonist.is_nobody and skill not in colonist.skills):
        return ""
    return signed(colonist.modifier(skill))


@region
def _skill(control: Control, adds: str, picked: bool, *, skill: Skill) -> Element:
    return h.label(id=f"skill-{skill}", class_="chip", title=skill.description)[
        h.input(
            type="radio",
            name="skill",
            value=skill,
            data_do=control,
            checked=picked,
            autocomplete="off",
        ),
        skill.title(),
        adds and [" ", h.small[adds]],
    ]


def numbers(form: CheckForm) -> tuple[Node, Node]:
    check = form.setup
    name = check.tested.title() if check.tested else "Attribute"
    return (
        select(picks.set_number(form.id, "attribute"), name, check.attribute, _ATTRIBUTES),
        _points(picks.set_number(form.id, "points"), check.points)
        if check.skill_modifier is None
        else form_number(form, "skill_modifier"),
    )


@cached
def _points(control: Control, current: int) -> Node:
    bands = []
    for low in range(0, MOST_POINTS + 1, POINTS_PER_MODIFIER):
        high = min(low + POINTS_PER_MODIFIER - 1, MOST_POINTS)
        span = f"{low}–{high}" if low < high else str(low)
        value = current if low <= current <= high else low
        bands.append((value, f"{signed(skill_modifier(low))} ({span})"))
    return select(control, "Skill points", current, tuple(bands))


def edges_and_banes(form: CheckForm) -> tuple[Node, Node]:
    return form_number(form, "edges"), form_number(form, "banes")


def use(form: CheckForm) -> Node:
    """What the skill is for, where it has more than one use."""
    check = form.setup
    uses = USES[check.skill] if check.skill else ()
    options: Options = tuple((each, each.label) for each in uses)
    if check.skill is Skill.SOCIAL:
        options = ((None, "Trade, recruit or calm"), *options)
    elif len(uses) <= 1:
        return None
    elif not (form.seat and check.use):
        options = ((None, "Show both"), *options)
    return select(picks.pick_use(form.id), "Use", check.use, options)


def attack_numbers(form: CheckForm) -> tuple[Node, ...]:
    """For a link or a fix. A seat takes these from the sheets."""
    if form.seat or not form.setup.may_be_attack:
        return ()
    return (
        form_number(form, "weapon", start=4),
        form_number(form, "piercing"),
        form_number(form, "armor"),
        form_number(form, "hp", start=15),
    )


def chosen_mode(app: App, form: CheckForm) -> Mode:
    """Augmented or Impaired as the player or the GM has set it, apart from Aim."""
    if not form.seat:
        return form.setup.mode
    call = app.mode.call if isinstance(app.mode, Answering) else None
    return Mode(form.seat.edits.get("mode", call.mode if isinstance(call, Check) else Mode.NORMAL))


def rare(app: App, form: CheckForm) -> tuple[Node, ...]:
    check = form.setup
    tests: Options = (("none", "Just the dice"), *titled(Attribute))
    if check.skill:
        tests = ((None, check.skill.title()), *tests)
    return (
        select(
            forms.change(form.id, "mode"), "Augmented or Impaired", chosen_mode(app, form), _MODES
        ),
        form_number(form, "bonus"),
        select(forms.change(form.id, "dc"), "DC", check.dc, including(_DCS, check.dc)),
        select(
            picks.pick_attribute(form.id),
            "Without a skill",
            None if check.skill else check.uses or "none",
            tests,
        ),
        text(forms.change(form.id, "label"), "Label", check.label, "What for"),
    )


def outcome_names(check: Check) -> dict[Outcome, str]:
    if check.dc is None:
        return {outcome: outcome.title() for outcome in check.outcomes}
    return {Verdict.FAILURE: "Fail", Verdict.SUCCESS: "Pass"}
