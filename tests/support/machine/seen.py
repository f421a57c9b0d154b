"""What a player can read off the screen before a tap."""

from functools import cached_property

from tableside.core.play import forms
from tests.support.player import Player

OFF_SHEET = "not as on the sheet"


class Onlooker(Player):
    """Reads the screen of a state, and has no phone to act on."""

    app = None

    def __init__(self, app):
        self.app, self._drawn = app, (None, None)

    @cached_property
    def fields(self):
        """Each field by its name. `Ticked` has the last word of each switch that is on."""
        controls = self.controls
        switches = (each for each in controls if each.get("type") == "checkbox")
        fields = {"Ticked": {each["data-do"].split()[-1] for each in switches if each.value}}
        for each in controls:
            if each.tag in ("input", "select") and each.get("type") != "radio":
                fields[each.name] = each.value
                chosen = (it for it in each.options if "selected" in it)
                fields |= {f"{each.name} shown": it.text for it in chosen}
        return fields

    def __getitem__(self, name):
        return self.fields.get(name, "")

    def is_on(self, switch):
        """A switch's name goes on with its hint."""
        return any(each is True for name, each in self.fields.items() if name.startswith(switch))

    def number(self, name):
        return int(self[name] or 0)


class SeenForm(Onlooker):
    """The roll screen, with the fields of its panels. `changed` names those that a Fix has set.

    `entered` is the form's data, for the numbers of a link or a Fix that have no field.
    """

    text = ""

    def __init__(self, app, changed):
        super().__init__(app := app._replace(panel=""))
        form, controls, self._changed = forms.on_screen(app), self.controls, changed
        self.kind, self.entered, self.is_seat = form.kind.name, form.setup, form.seat is not None
        self.text = self.words("forecast")
        chips = (each for each in controls if each.get("aria-pressed") == "true")
        pressed = {each.parent["id"]: each["data-do"].split()[-1] for each in chips}
        self.who = pressed.get("cast") if self.is_seat else None
        self.follows_sheet = self.who is not None and OFF_SHEET not in self.text
        self.named_check, self.weapon = pressed.get("checks"), pressed.get("weapons")
        self.victim = pressed.get("foes") or self["Victim"]
        for more in (each for each in controls if each.name.startswith("More")):
            self.fields |= Onlooker(app._replace(panel=more["data-do"])).fields
        if not self["Without a skill"]:
            # That list shows the skill, also while the twelve are folded away.
            self.fields["Picked"] = self["Without a skill shown"].lower()

    def has_changed(self, name):
        return name in self._changed
