"""The row in which an attack's victim is picked."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from tableside.core.model.caches import cache_last
from tableside.core.model.characters import Character, Vitals
from tableside.core.model.state import App, Control
from tableside.ui.drawing import html as h
from tableside.ui.drawing.displays import health_bar
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, group, region

_FOES = h.div("#foes.choices", role="group", aria_label="Whom to attack")


def row(
    app: App,
    attacker: Character,
    victim: Character | None,
    attack: Callable[[str], Control],
    note: Callable[[Character], str] = lambda _: "",
    more: Node = None,
) -> Group | None:
    """A choice for each standing foe and for the present victim, and then `more`.

    `attack` gives the control that makes the character of an id the victim.
    """
    picked, names = victim and victim.id, short_names(app.cast)
    chips = [
        _chip(each.vitals, attack(each.id), names[each.id], note(each), is_picked=each.id == picked)
        for each in app.cast
        if each.id == picked or (each.is_enemy != attacker.is_enemy and not each.state)
    ]
    return group(_FOES, *chips, _more(more) if more else None) if chips or more else None


@cache_last
def short_names(cast: Sequence[Character]) -> Mapping[str, str]:
    """Each name by its id. "Pirate Gunner 2" is "Gunner 2", unless another would be too."""
    endings = [" ".join(each.title.split(" ")[-2:]) for each in cast]
    counts = Counter(endings)
    return {
        each.id: ending if each.is_numbered and counts[ending] == 1 else each.title
        for each, ending in zip(cast, endings, strict=True)
    }


def name_of(sheet: Vitals, shown: str) -> Element:
    """A name that CSS may cut short, though never in a copy's number.

    What `shown` leaves off the front is kept for screen readers.
    """
    front = sheet.title.removesuffix(shown)
    number = f" {sheet.number}" if sheet.number else ""
    words = h.bdi[front and h.span(".unseen")[front], shown.removesuffix(number)]
    return h.span(".name")[words, number]


@region
def _chip(foe: Vitals, control: Control, name: str, note: str, *, is_picked: bool) -> Element:
    note = foe.state_label or note
    return h.button(
        f"#foe-{foe.id}.chip",
        data_do=control,
        aria_label=", ".join(filter(None, (f"Attack {foe.title}", note))),
        aria_pressed=str(is_picked).lower(),
    )[name_of(foe, name), [" ", h.small[note]] if note else health_bar(foe)]


@region
def _more(control: Node) -> Element:
    return h.div("#other-victim.row")[control]
