"""The screens, each with what it needs to be drawn."""

from typing import Any, Literal, NamedTuple, TypeAlias

from tableside.core.model.table import RECENT_ROLLS

# Screens. Each one's `name` is its name in a link, and keeps two screens from comparing equal.


class Roller(NamedTuple):
    name: Literal["roller"] = "roller"


class SheetPage(NamedTuple):
    id: str
    is_editing: bool = False
    name: Literal["character"] = "character"


class Share(NamedTuple):
    """One character to hand over or, with no id, the app itself."""

    id: str = ""
    # Whether to hand over just what a guest needs.
    is_for_gm: bool = False
    name: Literal["share"] = "share"


class Findings(NamedTuple):
    """The answer so far to a question about the whole log. `progress` is from 0 to 1."""

    question: "Log"
    answer: Any
    progress: float = 0
    # How many stored rolls were gone through, and whether storage failed on the way.
    stored: int = 0
    lacks_stored: bool = False


class Log(NamedTuple):
    """The list of rolls or, with a `view`, one of the pages that are drawn from it."""

    query: str = ""
    who: str = ""
    view: str = ""
    day: str = ""
    length: int = RECENT_ROLLS
    reads_all: bool = False
    # The line that shows its buttons, or the removal that waits for a second tap.
    opened: str = ""
    findings: Findings | None = None
    name: Literal["log"] = "log"

    @property
    def keys(self) -> dict[str, str]:
        """What a link to this screen says."""
        keys = {"q": self.query, "who": self.who, "view": self.view, "day": self.day}
        return {key: value for key, value in keys.items() if value}

    @property
    def question(self) -> "Log":
        """The part of this screen that decides its findings."""
        return self._replace(opened="", findings=None)

    @property
    def is_answered(self) -> bool:
        found = self.findings
        return found is not None and found.progress == 1 and found.question == self.question


class Ask(NamedTuple):
    """The GM's side of a called roll: its form, or the code that the players scan."""

    shows_code: bool = False
    name: Literal["ask"] = "ask"


class Import(NamedTuple):
    """`data` came in a link. `preview` is what was opened, and waits for the player's word."""

    data: str = ""
    preview: object = None
    name: Literal["import"] = "import"


class Scan(NamedTuple):
    """The scanner. No address says that it is looking, so only a tap starts the camera."""

    is_looking: bool = False
    name: Literal["scan"] = "scan"


class Page(NamedTuple):
    """A screen that needs no more than its name, and the ids of whatever is marked on it."""

    name: str
    marked: frozenset[str] = frozenset()


Screen: TypeAlias = Roller | SheetPage | Share | Log | Ask | Import | Scan | Page
