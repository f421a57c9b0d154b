"""The colony's stockpile and projects, and how a yield gets into them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

from tableside.core.model.caches import cache_last
from tableside.core.model.contexts import TARGET, Context
from tableside.core.model.counts import Change, Counted
from tableside.core.model.facts import Counter, Move, Verb, Wording
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.records import ID, NAME, FrozenDict
from tableside.core.model.table import Table
from tableside.games.colonist.characters.sheet import Colonist
from tableside.rules.colonist import USES, Check, CheckResult, Resource, Skill, Tier, Use
from tableside.rules.colonist.fights import Medicine
from tableside.rules.colonist.work import MOST_PROJECT_POINTS, can_bank, rolls_left
from tableside.rules.colonist.yields import FOOD_TO_COOK
from tableside.rules.fields import Choice, Flag, InputError, Integer

COLONY_ID = "check-colony"
MOST_STOCK = 99_999
LEFT, DAYS = "left", "days"
# What a seat holds when its player has picked "None" among the projects.
NO_PROJECT = ""
PROJECT_SKILLS = (Skill.CONSTRUCTION, Skill.CRAFTING, Skill.ARTISTIC, Skill.INTELLECTUAL)
NO_FOOD = f"Under {FOOD_TO_COOK} Food in the stockpile: nothing is banked"
NOT_BANKED = "No project: nothing is banked"


STOCK = {
    **{
        it.value: Counter(it.label, high=MOST_STOCK, spendable=True)
        for it in Resource
        if not it.is_points
    },
    **{
        it.value: Counter(f"{it.title()} medicine", high=MOST_STOCK, spendable=True)
        for it in Medicine
    },
}


class Colony(Counted):
    KIND = "colony"
    COUNTS = FrozenDict({**STOCK, DAYS: Counter("Days ended", 0, 99_999, Wording.QUIET)})

    id: str = ID.default(COLONY_ID)
    deleted: bool = Flag("Deleted").default(False)

    @property
    def title(self) -> str:
        return "Stockpile"

    @property
    def day(self) -> int:
        return self.value(DAYS) + 1

    @property
    def can_cook(self) -> bool:
        return can_bank(Use.COOK.goods(Tier.SUCCESS), {Resource.FOOD: self.value(Resource.FOOD)})


class Project(Counted):
    """Work that takes CP or RP."""

    KIND = "project"
    COUNTS = FrozenDict({LEFT: Counter("Points left")})

    name: str = NAME.default("")
    skill: Skill = Choice("Skill", Skill).default(Skill.CONSTRUCTION)
    cost: int = Integer("Cost", 1, MOST_PROJECT_POINTS).default(20)
    deleted: bool = Flag("Deleted").default(False)

    def __post_init__(self) -> None:
        if self.skill not in PROJECT_SKILLS:
            raise InputError(f"{self.skill.title()} earns no points for a project.")

    @property
    def title(self) -> str:
        return self.name or f"{self.skill.title()} project"

    @property
    def unit(self) -> str:
        return (Resource.RP if self.skill is Skill.INTELLECTUAL else Resource.CP).label

    @property
    def use(self) -> Use:
        return USES[self.skill][0]

    def counter(self, name: str) -> Counter:
        if name != LEFT:
            return super().counter(name)
        return Counter(f"{self.unit} {LEFT}", wording=Wording.QUIET)

    @property
    def limits(self) -> Mapping[str, int]:
        return {LEFT: self.cost}

    @property
    def left(self) -> int:
        return self.value(LEFT)

    @property
    def state_label(self) -> str:
        return "" if self.left else "finished"

    @property
    def progress(self) -> str:
        return f"{self.cost - self.left}/{self.cost} {self.unit}"

    def rolls_to_finish(self, colonist: Colonist) -> str:
        """In words, how many more rolls this colonist can expect to need."""
        rolls = rolls_left(colonist.usual_check(self.skill, self.use), self.left)
        return f"{float(rolls):.1f} rolls left on average" if rolls else "finished"


def is_cooking(check: Check) -> bool:
    return check.possible_uses == (Use.COOK,)


def stockpile(table: Table) -> Colony | None:
    """The colony, while one is kept."""
    found = table.find(COLONY_ID, Colony)
    return found if found and not found.deleted else None


@cache_last
def projects(table: Table) -> Sequence[Project]:
    return [each for each in table.every(Project) if not each.deleted]


def open_projects(table: Table, skill: Skill | None) -> list[Project]:
    return [each for each in projects(table) if each.left and each.skill is skill]


def project_for(table: Table, chosen: Mapping[Skill, str], skill: Skill | None) -> Project | None:
    """The project that a seat has chosen for a skill, or else the only one that is open to it."""
    key = chosen.get(skill) if skill else None
    if key == NO_PROJECT:
        return None
    fitting = open_projects(table, skill)
    only = fitting[0] if len(fitting) == 1 else None
    return next((each for each in fitting if each.id == key), only)


class Workplace(Context):
    """Where work is banked. Each skill has a project, so that a Fix can change the skill."""

    stockpile: str = TARGET.default("")
    # The stockpile again, but only if it held Food to cook when the dice were thrown.
    kitchen: str = TARGET.default("")
    construction: str = TARGET.default("")
    crafting: str = TARGET.default("")
    artistic: str = TARGET.default("")
    intellectual: str = TARGET.default("")

    def at(self, table: Table, chosen: Mapping[Skill, str]) -> Self:
        """This context with the colony's stockpile and the chosen projects, if a colony is kept."""
        if not (stock := stockpile(table)):
            return self
        found = (project_for(table, chosen, skill) for skill in PROJECT_SKILLS)
        context = self.but(stockpile=stock.id, kitchen=stock.id if stock.can_cook else "")
        return context.updated({each.skill: each.id for each in found if each})

    def project(self, table: Table, skill: Skill | None) -> Project | None:
        found = table.find(self.targets.get(skill or "", ""), Project)
        return found if found and not found.deleted else None

    def moves(
        self, table: Table, skill: Skill | None, goods: Mapping[Resource, int]
    ) -> Iterator[Move]:
        """What some work pays and banks. A stockpile or project that is removed takes nothing."""
        store = self.kitchen if skill is Skill.COOKING else self.stockpile
        project = self.project(table, skill)
        for resource, amount in goods.items():
            if resource.is_points and project:
                yield Move(project.id, LEFT, -amount)
            elif store and stockpile(table) and not resource.is_points:
                yield Move(store, resource.value, amount, Verb.PAID if amount < 0 else Verb.MOVED)


def banked(changes: Iterable[Change]) -> dict[str, int]:
    """What the stockpile and the projects have really gained, by its name."""
    gains: dict[str, int] = {}
    for each in changes:
        if each.name == LEFT or each.name in STOCK:
            name = each.label.removesuffix(f" {LEFT}")
            gains[name] = gains.get(name, 0) + (-each.amount if each.name == LEFT else each.amount)
    return gains


def progress(resolved: ResolvedEntry) -> Iterator[str]:
    """What a project still needs after this work, if it went to one."""
    if work := resolved.change(LEFT):
        name = f"The {work.whose.removeprefix('The ')}"
        if work.after:
            yield f"{name} needs {work.after} more"
        else:
            yield f"{name} {'is finished' if work.before else 'was finished already'}"


def why_not_banked(resolved: ResolvedEntry, result: CheckResult) -> Iterator[str]:
    if is_cooking(result.check) and not Workplace.of(resolved.entry.current).kitchen:
        yield NO_FOOD
    if any(each.is_points for each in result.goods) and not resolved.change(LEFT):
        yield NOT_BANKED
