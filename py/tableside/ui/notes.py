"""A character's notes, which are on the sheet and behind the counters."""

import htpy as h
from htpy import Element

from tableside.core import forms
from tableside.ui.controls import paragraphs
from tableside.ui.regions import region


@region
def section(who: str, notes: str) -> Element:
    return h.section("#notes")[paragraphs(forms.write(who, "notes"), "Notes", notes)]
