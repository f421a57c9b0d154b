"""A kind of roll: how it is read from a link or the log, what it says, and what it changes."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from tableside.core.counts import Move
from tableside.core.dispatch import MissingSumError
from tableside.core.links import Link
from tableside.core.log import Entry, Reading
from tableside.core.records import EMPTY, new_id
from tableside.core.state import App, Hand, Notice
from tableside.core.trackers import Tracker
from tableside.rules.dice import MissingFaceError, Source
from tableside.rules.fields import Described, InputError

if TYPE_CHECKING:
    from tableside.core.forms import Form

S = TypeVar("S", bound=Described)
R = TypeVar("R")


class Face(NamedTuple):
    """A die to draw. `style` marks a special or a dropped one."""

    sides: int
    face: int
    style: str = ""
    label: str = ""


class Card(NamedTuple):
    """What a result says, in the order that it matters."""

    verdict: str
    total: int | None
    dice: tuple[Face, ...]
    working: str
    outcome: str = ""
    gains: str = ""
    flags: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    # Where damage is dealt, the result leads with it.
    damage: int | None = None
    # More `data-` attributes for the result, by name.
    hooks: tuple[tuple[str, str], ...] = ()


class Rolled(NamedTuple, Generic[S, R]):
    """A setup and its result, with the ids of the roller and of each target by its role."""

    roller: str
    targets: Mapping[str, str]
    setup: S
    result: R


class Kind(Generic[S, R]):
    """Subclass this, set `name` and `setup_type`, and write `card`.

    The rest suits a setup with `title`, `roll(source)` and `read(dice)`, whose result has `faces`.
    """

    name: ClassVar[str]
    setup_type: type[S]
    # The keys of a link that give the dice. With `total`, the setup has `read_total` too.
    face_keys: ClassVar[tuple[str, ...]] = ("dice",)
    # Fields that a link spells out even at their defaults, so that it reads the same everywhere.
    always: ClassVar[tuple[str, ...]] = ()
    # Fields whose key in a link is not their name.
    renamed: ClassVar[Mapping[str, str]] = EMPTY
    # The fields that a GM's call may set, and those that clear after a roll from a link.
    call_keys: ClassVar[tuple[str, ...]] = ()
    situation: ClassVar[tuple[str, ...]] = ()
    can_fix: ClassVar[bool] = False
    tracker_type: ClassVar[type[Tracker] | None] = None

    def card(self, setup: S, result: R) -> Card:
        raise NotImplementedError

    def title(self, setup: S) -> str:
        return str(_any(setup).title)

    def line(self, setup: S, result: R) -> str:
        """The result in one line, for the log and for a chat."""
        return str(result)

    def tally(self, setup: S, result: R) -> Mapping[str, int]:
        """What a day's summary adds up, by the name that it prints."""
        return EMPTY

    def aftermath(self, entry: Entry, result: R) -> Iterable[str]:
        """What a roll's changes mean, or why there are none. It follows their numbers."""
        return ()

    def thrown(self, step: str, earlier: list[Card], card: Card) -> list[Face]:
        """The dice that one step threw. `earlier` has the cards of the steps that stood then."""
        dice = [Face(die.sides, die.face) for die in card.dice]
        for die in earlier[-1].dice if earlier else ():
            if (kept := Face(die.sides, die.face)) in dice:
                dice.remove(kept)
        return dice

    def blank(self, app: App) -> S:
        """The setup for a link that gives no keys."""
        return self.setup_type()

    def objection(self, setup: S) -> str | None:
        """What is wrong with a link whose keys are each right, but do not fit together."""
        problem: str | None = getattr(setup, "problem", None)
        return problem

    def targets(self, app: App, form: "Form") -> Mapping[str, str]:
        """The other records that a roll of this form may change, by their role."""
        return EMPTY

    def costs(self, app: App, form: "Form") -> Iterable[Move]:
        """What a roll of this form uses up, whatever its result."""
        return ()

    def has_victim(self, setup: S) -> bool:
        """Whether the roll bears on its victim. A fix can turn an attack into something else."""
        return True

    def keeps_follow_up(self, before: R, after: R, follow_up: str) -> bool:
        """Whether a follow-up of the given kind still stands once the result has changed."""
        return True

    def moves(self, app: App, roll: Rolled[S, R]) -> Iterable[Move]:
        """The counts that follow from a result. A later step works them out again."""
        return ()

    def cleared_away(self, app: App) -> App:
        """The state without what an undone roll had set up, apart from its counts."""
        return app

    def throw(self, setup: S, hand: Hand) -> R:
        """Roll, with the app's dice or the player's own."""
        result: R
        try:
            if hand.total is None:
                result = _any(setup).roll(hand.source)
            else:
                result = _any(setup).read_total(hand.total)
        except MissingFaceError as missing:
            if "total" in self.face_keys:
                raise MissingSumError(missing) from None
            raise
        return result

    def read(self, setup: S, faces: Mapping[str, Any]) -> R:
        """The result of dice already thrown, as a link or the log gives them."""
        result: R
        if "total" not in faces:
            result = _any(setup).read(faces.get("dice", ()))
        elif "dice" in faces:
            raise InputError("A link gives dice or a total, not both.")
        else:
            total = faces["total"]
            result = _any(setup).read_total(total if isinstance(total, str) else _spelled(total))
        return result

    def faces(self, result: R) -> Mapping[str, tuple[int, ...]]:
        """What `read` needs to give this result again."""
        faces = _any(result).faces
        if faces or "total" not in self.face_keys:
            return {"dice": faces}
        return {"total": (self.entered_total(result),)}

    def entered_total(self, result: R) -> int:
        """What a player who added up real dice has typed."""
        return int(_any(result).total)

    def fix(self, earlier: list[R], setup: S, source: Source) -> R:
        """The same dice for a corrected setup. `earlier` has the result of each standing step."""
        fixed: R = _any(earlier[-1]).fix(setup, source)
        return fixed

    def after(self, setup: S, result: R) -> S:
        """The setup as this result leaves it, such as a countdown with fewer dice."""
        return setup

    def reading(self, setup: S, result: R, step: str) -> Reading:
        card = self.card(setup, result)
        return Reading(
            id=new_id(),
            step=step,
            kind=self.name,
            setup=setup.written(*self.always),
            faces=self.faces(result),
            total=card.total,
            outcome=card.outcome,
            tally=self.tally(setup, result),
        )

    def link(self, setup: S, faces: Mapping[str, tuple[int, ...]] = EMPTY) -> Link:
        keys = {
            self.renamed.get(name, name): field.spell(value)
            for name, (field, default) in setup.declared().items()
            if (value := getattr(setup, name)) != default or name in self.always
        }
        return Link(self.name, keys | {key: _spelled(each) for key, each in faces.items()})

    @property
    def setup_keys(self) -> dict[str, str]:
        """Each field's name, by its key in a link."""
        return {self.renamed.get(name, name): name for name in self.setup_type.declared()}

    def setup_from(self, keys: Mapping[str, str]) -> tuple[S, str]:
        """As much of a setup as a link's keys give rightly, and what was wrong with the rest."""
        given = {name: keys[key] for key, name in self.setup_keys.items() if key in keys}
        try:
            return self.setup_type(**given), ""
        except InputError as error:
            problem = str(error)
        setup = self.setup_type()
        for name, text in given.items():
            try:
                setup = setup.but(**{name: text})
            except InputError:
                continue
        return setup, problem

    def in_words(self, call: S) -> str:
        """What a GM's call asks for."""
        return self.title(call)

    def call_notice(self, app: App, call: S) -> Notice:
        """What the player sees while a call is open."""
        return Notice(f"The GM calls for {self.in_words(call)}.")


def _any(value: object) -> Any:  # noqa: ANN401
    """The rules' setups and results share method names, but no base class."""
    return value


def _spelled(faces: Iterable[int]) -> str:
    return ",".join(map(str, faces)) or "none"
