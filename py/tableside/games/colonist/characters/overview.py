"""A sheet to read, where a tap on a weapon, an attribute or a skill sets up its roll."""

from collections.abc import Iterator

from tableside.core.model.state import App
from tableside.core.play import cast, forms
from tableside.core.play.actions import command
from tableside.games.colonist.characters.sheet import FISTS, Colonist
from tableside.games.colonist.checks import picks
from tableside.games.colonist.combat import weapon_row
from tableside.rules.colonist import Attribute, Skill
from tableside.rules.words import signed
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import chip, hint
from tableside.ui.drawing.displays import stats, tile, with_minus
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Region


def regions(sheet: Colonist) -> Iterator[Region]:
    yield frame.section("numbers", "", downed_hint(sheet), stats(_numbers(sheet)), _traits(sheet))
    if sheet.guest:
        return
    attacks = (
        tile(attack(sheet.id, it.id), it.title, aside=weapon_row.note(sheet, it))
        for it in sheet.weapons or (FISTS,)
    )
    if not sheet.state:
        yield frame.section("attacks", "Attacks", *attacks)
    columns = h.div(".by-attribute")[(h.div[_column(sheet, each)] for each in Attribute)]
    yield frame.section("scores", "Attributes and skills", columns)


def _numbers(sheet: Colonist) -> Iterator[tuple[str, object]]:
    if not (sheet.enemy or sheet.guest):
        yield "Stress", f"{sheet.stress}/{sheet.break_threshold}"
        yield "Inspiration", with_minus(sheet.inspiration)
    yield "Armor", sheet.armor


def downed_hint(sheet: Colonist) -> Node:
    """What becomes of someone who is Downed."""
    if sheet.is_dead or not sheet.is_down:
        return None
    if not sheet.is_bleeding_out:
        return hint("Downed and tended. Healing wakes them, and any damage kills.")
    hours = f"{sheet.hours_to_live:g} {'hour' if sheet.hours_to_live == 1 else 'hours'}"
    # A guest's Vigor is on another phone.
    when = "in their Vigor in hours" if sheet.guest else f"in {hours}"
    return hint(f"Downed and bleeding out: dies {when} unless Medical tends it. Any damage kills.")


def _traits(sheet: Colonist) -> Node:
    names = dict.fromkeys(each.title for each in sheet.effects)
    return bool(names) and hint(f"Traits and gear: {', '.join(names)}")


def _column(sheet: Colonist, attribute: Attribute) -> Iterator[Node]:
    """An attribute over its three skills. An enemy's skills are in its attacks."""
    score = signed(sheet.attributes.get(attribute, 0))
    yield chip(check(sheet.id, attribute), attribute.title(), score, style="attribute")
    for skill in Skill:
        if skill.attribute is attribute and not sheet.enemy:
            yield chip(check(sheet.id, skill), skill.title(), signed(sheet.modifier(skill)))


@command
def check(app: App, who: str, tested: str) -> App:
    """Open a character's roll screen with a skill or an attribute picked."""
    app = cast.choose.run(app, who)
    pick = picks.pick_attribute if tested in tuple(Attribute) else picks.pick_skill
    return pick.run(app, tested, forms.on_screen(app).id)


@command
def attack(app: App, who: str, weapon: str) -> App:
    app = cast.choose.run(app, who)
    return weapon_row.pick.run(app, weapon or weapon_row.FISTS_ID, forms.on_screen(app).id)
