"""All that the Colonist game provides."""

from collections.abc import Iterable

from tableside.core.model.log import Entry
from tableside.core.model.records import FrozenDict, new_id
from tableside.core.model.state import App
from tableside.core.play import cast
from tableside.core.play.actions import command
from tableside.core.play.kinds import Form
from tableside.games.colonist import reference
from tableside.games.colonist.characters import overview, ready_made, sheet_fields, status_panel
from tableside.games.colonist.characters.counts import INSPIRATION
from tableside.games.colonist.characters.sheet import Colonist, colonists, runs_fight
from tableside.games.colonist.checks import check_fields
from tableside.games.colonist.checks.check_view import CHECK
from tableside.games.colonist.checks.seat import ColonistSeat, check_form
from tableside.games.colonist.checks.story import LATE_ANSWER
from tableside.games.colonist.combat import initiative, injuries, medicine, rounds
from tableside.games.colonist.events import ENDING, EVENT
from tableside.games.colonist.morale import endings, hardships, stress
from tableside.games.colonist.work import colony_page
from tableside.games.colonist.work.colony import Colony, Project
from tableside.rules.colonist import Attribute, Skill
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import button, link, pairs
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Region
from tableside.ui.pages import board
from tableside.ui.plugin import Plugin


def sample() -> Colonist:
    return Colonist(
        id=new_id(),
        name="Viper",
        attributes=dict(zip(Attribute, (2, 1, 0, -1), strict=True)),
        skills=dict(zip(Skill, (25, 4, 12, 10, 8, 20, 6, 14, 3, 0, 2, 9), strict=True)),
        base={INSPIRATION: 1},
    )


@command
def try_sample(app: App) -> App:
    colonist = sample()
    return cast.choose.run(app.put(colonist), colonist.id)


class _Plugin(Plugin[Colonist]):
    sheet_type = Colonist
    seat_type = ColonistSeat
    other_records = (Colony, Project)
    main_kind = CHECK
    other_kinds = (
        stress.PANIC_CHECK,
        stress.RELIEF,
        initiative.INITIATIVE,
        injuries.INJURY,
        medicine.MEDICINE,
    )
    other_events = (EVENT, ENDING, LATE_ANSWER)
    pages = FrozenDict({"colony": colony_page.screen, "scene": board.screen})
    credit = (
        "The Colonist check comes from RimWorldRPG, a free, non-commercial fan game by Rogério de "
        "Leon Pereira (github.com/Vinashu/RimWorldRPG). RimWorld is a trademark of Ludeon "
        "Studios, which endorses neither that game nor this app."
    )

    def menu(self, app: App) -> Iterable[Region]:
        return [frame.section("group", "", link("#colony", "Colony", "stockpile and projects"))]

    def adders(self, app: App) -> Node:
        own = pairs(
            button(cast.new_character(), "New colonist"),
            not app.cast and button(try_sample(), "Try a sample"),
        )
        return [ready_made.ready_cards(), own]

    def enemy_adders(self, app: App) -> Node:
        return ready_made.enemy_picker(app)

    def overview(self, app: App, sheet: Colonist) -> Iterable[Region]:
        return overview.regions(sheet)

    def caption(self, sheet: Colonist) -> str:
        if sheet.guest:
            return "On another phone"
        if sheet.enemy:
            return f"Enemy, armor {sheet.armor}"
        return f"Stress {sheet.stress}, Inspiration {sheet.inspiration}"

    def sheet(self, app: App, sheet: Colonist) -> Iterable[Region]:
        return sheet_fields.fields(sheet)

    def sheet_actions(self, app: App, sheet: Colonist) -> Iterable[Node]:
        """A phone that runs a fight has these on its board and its colony's page."""
        if app.can_roll(sheet.id) and not (sheet.guest or runs_fight(app.table)):
            yield stress.due_button(sheet)
            yield button(initiative.roll(), "Initiative")
            yield button(endings.end_scene(), "End the scene")
            yield endings.day_button(app)

    def status(self, app: App, sheet: Colonist) -> Iterable[Region]:
        return status_panel.regions(app, sheet)

    def condition_adder(self, app: App, sheet: Colonist) -> Node:
        return overview.downed_hint(sheet), status_panel.condition_field(sheet)

    def after_hit(self, app: App, entry: Entry) -> App:
        return injuries.after_hit(app, entry)

    def round_in_words(self, app: App) -> str:
        return f"round {rounds.number(app)}" if runs_fight(app.table) else ""

    def board_tools(self, app: App) -> Iterable[Node]:
        yield from hardships.offers(app)
        if due := next((it for it in colonists(app.table) if it.panic and not it.guest), None):
            yield button(stress.panic(due.id), f"Panic Check for {due.title}", style="alarm")
        yield button(initiative.start_fight(), "Initiative")
        yield bool(colonists(app.table)) and button(hardships.for_several(), "Stress")
        yield button(endings.end_scene(), "End the scene")
        yield rounds.end_button(app, "primary")

    def board_button(self, app: App, sheet: Colonist) -> Element | None:
        can_act = runs_fight(app.table) and not sheet.state
        return rounds.acted_mark(sheet.vitals) if can_act else None

    def call_fields(self, app: App, form: Form) -> Iterable[Region]:
        form = check_form(app, form.id)
        fields = pairs(*check_fields.edges_and_banes(form), *check_fields.rare(app, form))
        return check_fields.skills(form), frame.section("situation", "", fields)

    def reference(self, app: App) -> Iterable[Region]:
        return reference.page(app)


PLUGIN = _Plugin()
