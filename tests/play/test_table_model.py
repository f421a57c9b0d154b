"""Three characters of each game share one phone, and nothing of one ever lands on another."""

import re
from collections import Counter
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tableside.core import cast, dispatch, forms, ledger, rolls
from tableside.core.characters import Character, Seat, in_play
from tableside.core.state import Called, Fixing, FromLink, Own, Roller, Running
from tableside.core.table import Desk, changed_keys
from tableside.games.colonist.seat import ColonistSeat
from tableside.games.woin.fight import Fight
from tableside.storage import backup
from tests.support import referee
from tests.support.full_table import full_table
from tests.support.monkey import LINKS, Monkey
from tests.support.player import Player

ID = re.compile(r"0[0-9a-f]{19}|nobody-[a-z]+|check-colony")
# The actions that say that they are for everyone, and so name nobody.
FOR_THE_TABLE = {
    *("take_back", "clear_enemies", "roll_initiative", "end", "call_total", "move_up"),
    *("add_guest", "suffer", "end_scene", "end_day", "end_day_for", "bank", "start", "stop"),
}
# The actions that may put someone else in use, besides those that take someone out of play.
CHOOSING = {"choose", "reopen", "next_turn", "previous_turn", "roll_initiative", "take_back"}

randoms = st.randoms(use_true_random=True)
games = st.sampled_from(["check", "pool"])
calls = st.sampled_from(
    [
        *(link for link in LINKS if link.startswith("#call")),
        "#call?uses=spirit&dc=12&edges=2",
        "#call?skill=shooting&mode=augmented",
        "#call?game=pool&trained=Stealth&modifiers=cover&gearmasters=1",
    ]
)


def saved(table):
    """Every record, but for those that hold nothing yet."""
    records = {key: table.find(key, object) for key in table.records}
    return {key: each for key, each in records.items() if each != type(each)(id=key)}


def differing(one, other):
    return changed_keys(saved(one), saved(other))


def action_of(control):
    return control.partition(" ")[0].rpartition(".")[2]


class TablePlay(RuleBasedStateMachine):
    # How often each promise was put to the test, so that none can pass by never applying.
    tested = Counter()  # noqa: RUF012

    def __init__(self):
        super().__init__()
        self.player = Player(table=full_table())
        self.monkey = Monkey(self.player, Random(0))
        # Those whose form the player has changed by hand, so that it may differ from the sheet.
        self.overridden = set()

    # What the player does.

    @rule(random=randoms, count=st.integers(1, 6))
    def tap_anything(self, random, count):
        self.monkey.random = random
        for _ in range(count):
            self.use(self.monkey.pick())

    @rule(random=randoms, game=games, edits=st.integers(0, 4), follow_ups=st.integers(0, 3))
    def take_a_turn(self, random, game, edits, follow_ups):
        self.monkey.random = random
        self.visit(self.player.open, f"#{game}")
        self.use_one_of("cast", lambda each: each.tag == "button")
        for _ in range(edits):
            self.use_one_of(random.choice(["inputs", "attack", "target", "skills"]))
        self.use_one_of("dock", lambda each: each.name == "Roll")
        for _ in range(follow_ups):
            self.use_one_of("panel" if self.player.app.panel else "actions")

    @rule(random=randoms, game=games)
    def attack(self, random, game):
        self.monkey.random = random
        self.visit(self.player.open, f"#{game}")
        self.use_one_of("cast", lambda each: each.tag == "button")
        self.use_one_of("skills", lambda each: each["value"] in ("shooting", "melee"))
        self.use_one_of("checks", lambda each: each.name in ("Longbow", "Bite"))
        for name, values in {"Victim": ID, "Cover": "[12]", "Target": "victim:"}.items():
            self.pick_one_of(name, values)
        self.use_one_of("inputs", lambda each: each.name == "LUC", str(random.randint(0, 1)))
        self.use_one_of("dock", lambda each: each.name == "Roll")
        self.use_one_of("actions", lambda each: each.name.startswith(("Damage", "Push")))
        self.use_one_of("actions", lambda each: each.name.startswith(("Initiative", "Next")))

    @rule(random=randoms)
    def work(self, random):
        self.monkey.random = random
        self.visit(self.player.open, "#check")
        self.use_one_of("cast", lambda each: each.tag == "button")
        skills = ("mining", "cooking", "plants", "construction")
        self.use_one_of("skills", lambda each: each["value"] in skills)
        self.use_one_of("dock", lambda each: each.name == "Roll")

    @rule(random=randoms, link=calls | st.sampled_from(LINKS))
    def open_a_link_and_roll(self, random, link):
        self.monkey.random = random
        self.visit(self.player.open, link)
        self.use_one_of("cast", lambda each: each.tag == "button" and random.random() < 0.2)
        self.use_one_of("dock", lambda each: each.name == "Roll")

    @rule(random=randoms)
    def edit_a_sheet(self, random):
        self.monkey.random = random
        sheet = random.choice(self.player.table.every(Character))
        self.visit(self.player.open, f"#character?id={sheet.id}")
        self.use_one_of("page-character", lambda each: each.tag in ("input", "select"))

    @rule(random=randoms, resolution=st.sampled_from(["Update mine", "Keep mine", "Keep both"]))
    def import_a_character(self, random, resolution):
        player, before = self.player, self.player.table
        theirs = random.choice([each for each in before.every(Character) if not each.is_nobody])
        self.visit(player.open, str(backup.to_link(theirs.but(harm=theirs.harm + 1))))
        player.pick("What to do", resolution).accept_import()
        sheets = {each.id for each in before.every(Character)}
        assert differing(before, player.table) & sheets <= {theirs.id}, "an import changed others"
        assert before.desk.in_use.items() <= player.table.desk.in_use.items() or theirs.deleted

    @rule(times=st.integers(1, 3))
    def go_back(self, times):
        for _ in range(times):
            self.visit(self.player.back)

    @rule()
    def reload(self):
        was_own, shown = self.is_own_form, self.player.total if self.is_own_form else None
        self.visit(self.player.reload)
        assert not was_own or self.player.total == shown, "a reload lost the result"

    @rule(random=randoms, game=games)
    def switch_away_and_back(self, random, game):
        player = self.player
        self.visit(player.open, f"#{game}")
        others = [each for each in player.app.cast if each != player.sheet()]
        if not (others and self.is_own_form):
            return
        back = player.screen.by_id(f"cast-{player.sheet().id}")
        table, screen = player.table, render_of(player)
        player.use(player.screen.by_id(f"cast-{random.choice(others).id}")).use(back)
        assert (player.table, render_of(player)) == (table, screen), "switching changed something"
        self.tested["switch"] += 1

    @invariant()
    def the_strip_shows_the_cast_in_turn_order(self):
        if strip := self.player.screen.by_id("cast"):
            chips = [each for each in strip if each.tag == "button"]
            sheets = [self.player.table.find(each["id"][5:], Character) for each in chips]
            hit_points = [None if each.hp is None else str(each.hp) for each in sheets]
            assert [each.get("data-hp") for each in chips] == hit_points
            totals = [getattr(each, "initiative", None) for each in sheets]
            assert totals == sorted(totals, key=lambda total: 1 if total is None else -total)

    # How each step is taken and judged.

    @property
    def is_own_form(self):
        return isinstance(self.player.app.screen, Roller) and isinstance(self.player.app.mode, Own)

    def visit(self, step, *arguments):
        before = self.player.table
        step(*arguments)
        assert not differing(before, self.player.table), "an address changed a record"
        assert before.log == self.player.table.log

    def use_one_of(self, region, fits=lambda _: True, value=None):
        inside = set(self.player.screen.by_id(region) or ())
        controls = (each for each in self.player.controls if each in inside and "data-do" in each)
        if fitting := list(filter(fits, controls)):
            self.use(self.monkey.random.choice(fitting), value)

    def pick_one_of(self, name, pattern):
        for field in (each for each in self.player.controls if each.name == name):
            values = [each["value"] for each in field.options if re.match(pattern, each["value"])]
            if values:
                self.use(field, self.monkey.random.choice(values))

    def use(self, control, value=None):
        player, faces = self.player, []
        if control.tag == "a":
            self.visit(player.use, control)
            return

        def throw(die):
            faces.append(self.monkey.random.randint(1, die.sides))
            return faces[-1]

        before, player.dice, screen = player.app, throw, player.screen
        is_override = any(control in set(screen.by_id(key) or ()) for key in _OVERRIDES)
        value = self.monkey.use(control, value)
        # A waiting roll and a refused value are tried again by the next tap.
        pad = before.pad
        texts = [control["data-do"], value, *before.typos, *(pad[:2] if pad else ())]
        self.overridden.update(ID.findall(texts[0]) if is_override else ())
        self.check_what_changed(before, list(filter(None, texts)))
        if not (before.typos or player.alert):
            self.check_undo(before)
            if faces:
                self.check_roll(before, control, faces)
            if action_of(texts[0]) == "next_turn":
                self.check_turn(before)

    def check_what_changed(self, before, texts):
        after, actions = self.player.app, set(map(action_of, texts))
        changed = differing(before.table, after.table) & before.table.records.keys()
        owners = {key for each in changed for key in ID.findall(each)}
        if not actions & FOR_THE_TABLE:
            assert owners <= named(before, texts), f"{texts[0]} changed what it does not name"
            self.tested["tap"] += bool(owners)
        for game, who in before.table.desk.in_use.items():
            stays = any(each.id == who for each in in_play(after.table, game))
            if stays and not actions & CHOOSING:
                assert after.table.desk.in_use[game] == who, f"{texts[0]} put another in use"

    def check_undo(self, before):
        after = self.player.app
        stepped = [
            entry
            for key, entry in after.table.log.items()
            if key not in before.table.log
            or len(entry.readings) > len(before.table.log[key].readings)
        ]
        if stepped:
            undo = rolls.undo(max(each.id for each in stepped))
        elif len(after.undoable) > len(before.undoable):
            undo = dispatch.take_back()
        else:
            return
        undone = dispatch.perform(after, undo)
        assert not undone.alert, "Undo was refused"
        left = differing(before.table, undone.table)
        if isinstance(before.mode, FromLink) and isinstance(after.mode, Running):
            # A link's task is saved by its first roll, and stays.
            left.discard(after.mode.id)
        if stepped and stepped[0].current.kind == "initiative":
            # The first turn's holder comes into use, and stays so. No fight means no turn.
            left -= {Desk.id, Fight.id}
        assert not left, "Undo did not restore every record"
        self.tested["undo"] += 1

    def check_roll(self, before, control, faces):
        player, kind = self.player, None
        if control.name == "Roll":
            kind = forms.on_screen(before).kind.name
        elif action_of(control["data-do"]) == "deal":
            kind = "dealt"
        if kind in ("check", "pool") and before.cast:
            seen = referee.Seen(before)
            roller, expected = seen.roller, getattr(referee, kind)(seen, faces)
            if roller and not seen.follows_sheet:
                assert roller.id in self.overridden, "the roll left the sheet by itself"
        elif kind == "dealt":
            hit = before.table.log[ID.findall(control["data-do"])[0]]
            roller = before.table.find(hit.subject, Character)
            victim = before.table.find(hit.targets.get("victim"), Character)
            expected = referee.damage(control.name, roller, victim, faces)
        else:
            return
        hooks = {**expected.hooks, "who": (roller and roller.name) or None}
        shown = {name: str(player.hook(name)) for name in hooks}
        assert shown == {name: str(each) for name, each in hooks.items()}, "the roll is wrong"
        for (key, name), value in expected.counts.items():
            was, now = (
                getattr(each.find(key, object), name) for each in (before.table, player.table)
            )
            assert now == value, f"the roll moved {name} wrongly"
            self.tested[f"{kind} {name}"] += was != now
        self.tested[kind] += 1

    def check_turn(self, before):
        order = [each for each in before.cast if each.initiative is not None]
        turn = before.table.find(Fight.id, Fight)
        if turn and turn.turn in (keys := [each.id for each in order]):
            at = keys.index(turn.turn) + 1
            able = (each for each in (*order[at:], *order[:at]) if each.can_act)
            assert self.player.sheet() == next(able), "the turn went to another"
            self.tested["turn"] += 1


# The regions whose fields can take the place of a sheet's numbers.
_OVERRIDES = ("panel", "ratings", "numbers")


def render_of(player):
    """The screen's words and fields, without its passing messages."""
    fields = [(each.name, each.value) for each in player.controls if each.tag != "button"]
    return fields, [player.words(key) for key in ("bar", "result", "actions", "inputs", "forecast")]


def named(app, texts):
    """The ids in some controls, and those that a roll or a form among them stands for."""
    keys = {key for text in texts for key in ID.findall(text)}
    actions = set(map(action_of, texts))
    if isinstance(app.mode, Fixing) and "fix" in actions:
        keys.add(app.mode.entry)
    if isinstance(app.mode, FromLink | Running) and actions & {"roll", "advance", "throw"}:
        keys.add(app.game.nobody_id)
    if "roll" in actions and isinstance(app.mode, Own | Called):
        seat = forms.on_screen(app).seat
        # A roll reaches its victim or its task, a group's members, and the colony's work.
        keys.update(ID.findall(str(seat.written())))
        keys.discard(seat.last_roll)
        keys.update(each.id for each in app.cast if "group-check" in str(seat))
        keys.update(key for key, each in app.table.records.items() if each.KIND in _COLONY)
    entries = [app.table.log[key] for key in keys if key in app.table.log]
    for entry in entries:
        entries += (app.table.log[key] for key in entry.follow_ups)
        keys |= {entry.subject, *entry.targets.values(), *(each.record for each in entry.changes)}
    return keys


_COLONY = ("colony", "project")


def play():
    TablePlay.tested.clear()
    run_state_machine_as_test(
        TablePlay,
        settings=settings(
            max_examples=40,
            stateful_step_count=30,
            # A seed does not shrink to anything simpler.
            phases=[Phase.generate],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        ),
    )


def test_each_character_keeps_to_their_own_seat():
    play()
    promises = ("check", "check hp", "check cover", "check ore", "pool", "pool luck", "dealt hp")
    tested = TablePlay.tested
    assert [each for each in (*promises, "tap", "switch", "undo", "turn") if not tested[each]] == []


def _rolls_the_first_sheet(monkeypatch):
    setup = ColonistSeat.setup

    def faulty(seat, table, sheet, call):
        return setup(seat, table, next(iter(in_play(table, sheet.GAME)), sheet), call)

    monkeypatch.setattr(ColonistSeat, "setup", faulty)


def _edits_whoever_is_in_use(monkeypatch):
    write = forms.write.run

    def faulty(app, value, key, name):
        is_sheet = app.table.find(key, type(app.character))
        return write(app, value, app.character.id if is_sheet else key, name)

    monkeypatch.setattr(forms.write, "run", faulty)


def _forgets_a_result_on_a_switch(monkeypatch):
    choose = cast.choose.run

    def faulty(app, who):
        if app.table.find(Seat.id_for(who), ColonistSeat) and app.character.id != who:
            app = app.put(app.seat(app.sheet(who)).but(last_roll=""))
        return choose(app, who)

    monkeypatch.setattr(cast.choose, "run", faulty)


def _keeps_the_cost_of_an_undone_roll(monkeypatch):
    shifted = ledger.shifted

    def faulty(table, old, entry, name_of):
        return shifted(table, old, entry, name_of) if entry.changes else table

    monkeypatch.setattr(ledger, "shifted", faulty)


@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        (_rolls_the_first_sheet, "the roll (is wrong|left the sheet)"),
        (_edits_whoever_is_in_use, "changed what it does not name"),
        (_forgets_a_result_on_a_switch, "switching changed something"),
        (_keeps_the_cost_of_an_undone_roll, "Undo did not restore"),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, plant, complaint):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        play()
