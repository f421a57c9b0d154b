"""The colony's stockpile and projects, and how a yield gets into them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Self

from tableside.core.caches import remembered
from tableside.core.counts import Count, Counted, Move
from tableside.core.log import Entry
from tableside.core.records import ID, NAME
from tableside.core.table import Table
from tableside.games.colonist.seat import COLONY_ID, ColonistSeat
from tableside.games.colonist.sheet import Colonist
from tableside.rules.colonist import USES, CheckResult, Resource, Skill, Tier, Use
from tableside.rules.colonist.work import MOST_PROJECT_POINTS, can_bank, rolls_left
from tableside.rules.colonist.yields import FOOD_TO_COOK
from tableside.rules.fields import Choice, Flag, InputError, Whole

MOST_STOCK = 99_999
LEFT = "left"
# What a seat holds when its player has picked "None" among the projects.
NO_PROJECT = ""
# The roles of a roll's targets. A project's role is its skill. The kitchen is the colony too, but
# only where there was Food to cook when the dice were thrown.
STOCKPILE, KITCHEN = "stockpile", "kitchen"
PROJECT_SKILLS = (Skill.CONSTRUCTION, Skill.CRAFTING, Skill.ARTISTIC, Skill.INTELLECTUAL)
NO_FOOD = f"Under {FOOD_TO_COOK} Food in the stockpile: nothing is banked"


def _stock(resource: Resource) -> int:
    return Whole(resource.label, 0, MOST_STOCK).default(0)


class Colony(Counted):
    KIND = "colony"
    COUNTS = tuple(each.value for each in Resource if not each.is_points)

    id: str = ID.default(COLONY_ID)
    food: int = _stock(Resource.FOOD)
    textile: int = _stock(Resource.TEXTILE)
    ore: int = _stock(Resource.ORE)
    components: int = _stock(Resource.COMPONENTS)
    meals: int = _stock(Resource.MEALS)

    @property
    def title(self) -> str:
        return "Stockpile"

    @property
    def can_cook(self) -> bool:
        return can_bank(Use.COOK.goods(Tier.SUCCESS), {Resource.FOOD: self.food})


class Project(Counted):
    """Work that takes CP or RP. It stores the points done, so `left` follows a changed cost."""

    KIND = "project"
    COUNTS = (LEFT,)

    name: str = NAME.default("")
    skill: Skill = Choice("Skill", Skill).default(Skill.CONSTRUCTION)
    cost: int = Whole("Cost", 1, MOST_PROJECT_POINTS).default(20)
    done: int = Whole("Points done", 0, MOST_PROJECT_POINTS).default(0)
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

    @property
    def left(self) -> int:
        return max(self.cost - self.done, 0)

    @property
    def progress(self) -> str:
        return f"{self.cost - self.left}/{self.cost} {self.unit}"

    def count(self, name: str) -> Count:
        return Count(f"{self.unit} left", self.left, 0, self.cost)

    def with_count(self, name: str, value: int) -> Self:
        return self.but(done=self.cost - value)

    def outlook(self, colonist: Colonist) -> str:
        """How many more rolls this colonist can expect to need, with their standing modifiers."""
        rolls = rolls_left(colonist.usual_check(self.skill, self.use), self.left)
        return f"{float(rolls):.1f} rolls left on average" if rolls else "finished"


@remembered
def projects(table: Table) -> Sequence[Project]:
    return [each for each in table.every(Project) if not each.deleted]


def open_projects(table: Table, skill: Skill | None) -> list[Project]:
    return [each for each in projects(table) if each.left and each.skill is skill]


def project_for(table: Table, seat: ColonistSeat, skill: Skill | None) -> Project | None:
    """The project that a seat has chosen, or else the only one that is open to the skill."""
    chosen = seat.projects.get(skill) if skill else None
    if chosen == NO_PROJECT:
        return None
    fitting = open_projects(table, skill)
    only = fitting[0] if len(fitting) == 1 else None
    return next((each for each in fitting if each.id == chosen), only)


def stores(table: Table) -> dict[str, str]:
    """The roles that the colony can play for a roll that is made now."""
    can_cook = table.require(COLONY_ID, Colony).can_cook
    return dict.fromkeys((STOCKPILE, KITCHEN) if can_cook else (STOCKPILE,), COLONY_ID)


def targets(table: Table, seat: ColonistSeat) -> dict[str, str]:
    """Wherever this seat's work could go, so that a Fix to another skill banks rightly too."""
    chosen = (project_for(table, seat, skill) for skill in PROJECT_SKILLS)
    return stores(table) | {each.skill.value: each.id for each in chosen if each}


def moves(
    roles: Mapping[str, str], skill: Skill | None, goods: Mapping[Resource, int]
) -> Iterator[Move]:
    store = roles.get(KITCHEN if skill is Skill.COOKING else STOCKPILE)
    for resource, amount in goods.items():
        if resource.is_points and skill and skill in roles:
            yield Move(roles[skill], LEFT, -amount)
        elif store and not resource.is_points:
            yield Move(store, resource.value, amount, is_payment=amount < 0)


def aftermath(entry: Entry, result: CheckResult) -> Iterator[str]:
    skill, goods = result.check.skill, result.goods
    if goods and skill is Skill.COOKING and KITCHEN not in entry.targets:
        yield NO_FOOD
    if any(each.is_points for each in goods) and skill not in entry.targets:
        yield "No project: nothing is banked"
    for change in entry.changes:
        if change.count == LEFT and change.before == -change.amount:
            yield f"{change.whose} is finished"
