"""What a player can read off a form before they tap Roll or Apply fix."""

from tableside.core.play import forms
from tests.support.player import Player

OFF_SHEET = "not as on the sheet"


class Onlooker(Player):
    """Reads the screen of a state, and has no phone to act on."""

    app = None

    def __init__(self, app):
        self.app, self._drawn = app, (None, None)

    @property
    def fields(self):
        """Each field by its name. `Ticked` has the last word of each switch that is on."""
        switches = (each for each in self.controls if each.get("type") == "checkbox")
        fields = {"Ticked": {each["data-do"].split()[-1] for each in switches if each.value}}
        for each in self.controls:
            if each.get("type") == "radio":
                fields |= {"Picked": each["value"]} if each.value else {}
            elif each.tag in ("input", "select"):
                fields[each.name] = each.value
                chosen = (it for it in each.options if "selected" in it)
                fields |= {f"{each.name} shown": it.text for it in chosen}
        return fields


class Seen:
    """The roll screen of an app, with the fields of its panels.

    `entered` is the form's data, for the numbers of a link or a Fix that have no field.
    """

    def __init__(self, app):
        # The log is left out, as it takes longer to draw than the form does.
        shown = forms.shown_roll(app)
        table = app.table._replace(log={shown.id: shown} if shown else {})
        app = app._replace(panel="", table=table)
        onlooker, form = Onlooker(app), forms.on_screen(app)
        self.kind, self.entered, self.is_seat = form.kind.name, form.setup, form.seat is not None
        self.text, self.fields = onlooker.words("forecast"), onlooker.fields
        chips = (each for each in onlooker.controls if each.get("aria-pressed") == "true")
        pressed = {each.parent["id"]: each["data-do"].split()[-1] for each in chips}
        self.who = pressed.get("cast") if self.is_seat else None
        self.follows_sheet = self.who is not None and OFF_SHEET not in self.text
        self.named_check = pressed.get("checks")
        # The referee keeps no conditions of its own, and takes the sheet's word for them.
        effects = form.sheet.all_effects if self.kind == "check" and self.is_seat else ()
        self.conditions = effects and effects[len(form.sheet.effects) :]
        for panel in (each for each in onlooker.controls if each.name.startswith("More")):
            self.fields |= Onlooker(app._replace(panel=panel["data-do"])).fields

    def __getitem__(self, name):
        return self.fields.get(name, "")

    def is_on(self, switch):
        """A switch's name goes on with its hint."""
        return any(each is True for name, each in self.fields.items() if name.startswith(switch))

    def number(self, name):
        return int(self[name] or 0)
