"""The Colonist game's parts of the shared pages."""

from collections.abc import Iterable

from htpy import Node

from tableside.core import cast
from tableside.core.actions import command
from tableside.core.kinds import Form
from tableside.core.records import new_id
from tableside.core.state import App
from tableside.games.colonist import (
    attack_row,
    book,
    check_fields,
    fights,
    gifts,
    reference,
    sheet_view,
    stress,
)
from tableside.games.colonist.colony import stockpile
from tableside.games.colonist.sheet import INSPIRATION, Colonist
from tableside.rules.colonist import Attribute, Skill
from tableside.ui import frame
from tableside.ui.controls import button, link, pairs
from tableside.ui.parts import Parts
from tableside.ui.regions import Region


def sample() -> Colonist:
    return Colonist(
        id=new_id(),
        name="Viper",
        attributes=dict(zip(Attribute, (2, 1, 0, -1), strict=True)),
        skills=dict(zip(Skill, (25, 4, 12, 10, 8, 20, 6, 14, 3, 0, 2, 9), strict=True)),
        base={INSPIRATION: 1},
    )


@command
def new_colonist(app: App) -> App:
    return cast.create(app, Colonist())


@command
def try_sample(app: App) -> App:
    colonist = sample()
    return cast.choose.run(app.put(colonist), colonist.id)


class _Parts(Parts[Colonist]):
    credits = (
        "The Colonist check comes from RimWorldRPG, a free, non-commercial fan game by Rogério de "
        "Leon Pereira (github.com/Vinashu/RimWorldRPG). RimWorld is a trademark of Ludeon "
        "Studios, which endorses neither that game nor this app.",
    )

    def menu(self, app: App) -> Iterable[Region]:
        if not (app.cast or stockpile(app.table)):
            return ()
        pages = pairs(
            link("#colony", "Colony", "stockpile and projects"),
            link("#scene", "Scene", "initiative and Stress"),
        )
        return [frame.section("group", "", pages)]

    def adders(self, app: App) -> Node:
        own = pairs(
            button(new_colonist(), "New colonist"),
            not app.cast and button(try_sample(), "Try a sample"),
        )
        return [own, book.enemy_picker(app)]

    def note(self, sheet: Colonist) -> str:
        if sheet.enemy:
            return f"Enemy, armor {sheet.armor}"
        return f"Stress {sheet.stress}, Inspiration {sheet.inspiration}"

    def sheet(self, app: App, sheet: Colonist) -> Iterable[Region]:
        return sheet_view.fields(sheet)

    def status(self, app: App, sheet: Colonist) -> Iterable[Region]:
        who, has_none = sheet.id, not sheet.inspiration
        in_fight = sheet.cover > 0 or any(each.is_enemy for each in app.cast)
        helping = pairs(
            in_fight and attack_row.cover_field(sheet),
            sheet.is_hurt and fights.medicine_field(sheet),
            *gifts.fields(app, sheet),
        )
        if sheet.enemy:
            return frame.section("helping", "", helping), sheet_view.effects(sheet)
        spending = pairs(
            button(stress.relieve(who), "Relieve d4 Stress", "1 Inspiration", disabled=has_none),
            button(gifts.buy_edge(who), "Gain an Edge", "1 Inspiration", disabled=has_none),
            button(stress.panic(who), "Panic Check", f"d6 + {sheet.stress}"),
            button(stress.end_break(who), "Break is over", "Stress to 0"),
        )
        return (
            frame.section("stress", "", sheet_view.counters(sheet)),
            frame.section("spending", "", spending, helping),
            sheet_view.effects(sheet),
        )

    def call_fields(self, app: App, form: Form) -> Iterable[Region]:
        fields = pairs(*check_fields.edges_and_banes(form), *check_fields.rare(app, form))
        return check_fields.skills(form), frame.section("situation", "", fields)

    def reference(self, app: App) -> Iterable[Region]:
        return reference.page(app)


PARTS = _Parts()
