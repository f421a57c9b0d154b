"""A character's notes, which are on the sheet and behind the counters."""

from tableside.core.play import forms
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import paragraphs
from tableside.ui.drawing.html import Element
from tableside.ui.drawing.regions import region


@region
def section(who: str, notes: str) -> Element:
    return h.section("#notes")[paragraphs(forms.set_field(who, "notes"), "Notes", notes)]
