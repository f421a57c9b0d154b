"""Damage or healing that was called across the table, for the characters of any game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tableside.core.model.characters import DEAD, DOWN, HP, MOST_IN_PLAY, CalledDamage, Character
from tableside.core.model.contexts import Context
from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry, Message
from tableside.core.model.records import EMPTY, ID, WORD, DictOf
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table
from tableside.core.play import messages, roll_steps, rolling
from tableside.core.play.actions import command, field_command
from tableside.core.play.cards import Card
from tableside.core.play.dispatch import NO_PANEL
from tableside.core.play.kinds import Event, EventKind, rolls_of
from tableside.rules.fields import Flag, InputError, Integer, ListOf


class Harm(CalledDamage, Event):
    """A called hit, or called healing. `stopped` is what a lone victim's protection took off."""

    # A blunt weapon can add more than the armor stops.
    stopped: int = Integer("Stopped", -1, 9999).default(0)
    healing: bool = Flag("Healing").default(False)

    @property
    def title(self) -> str:
        return "Healing" if self.healing else f"Called {'Triumph' if self.triumph else 'damage'}"


class Victims(Context):
    # A Fix leaves a blank for one that it drops, so the others keep their place and its injury.
    victims: tuple[str, ...] = ListOf("Victims", ID, MOST_IN_PLAY).default(())
    # Each one's word for being at 0 hit points.
    down_labels: Mapping[str, str] = DictOf("Words", ID, WORD).default(EMPTY)
    # What stopped some of the damage, such as `armor`.
    protection: str = WORD.default("")

    def sheets(self, table: Table) -> list[Character]:
        return [sheet for key in self.victims if (sheet := table.find(key, Character))]


HarmIntent = Intent[Harm, Character, Victims]


class _Harm(EventKind[Harm, Character, Victims]):
    name = "harm"
    setup_type = Harm
    context_type = Victims

    def card(self, setup: Harm, result: None) -> Card:
        working = f"{setup.called} called"
        if setup.stopped:
            working += f", {setup.stopped} stopped" if setup.stopped > 0 else ", +1 blunt"
        verdict = "healed" if setup.healing else "damage"
        card = Card(verdict, None, (), working, is_harm=not setup.healing)
        amount = max(setup.called - setup.stopped, 0)
        return card.with_amount(amount, "healed" if setup.healing else "damage taken")

    def final_card(self, card: Card, result: None, resolved: ResolvedEntry) -> Card:
        entry, step = resolved.entry, resolved.entry.current
        harm, context = Harm(**step.setup), Victims.of(step)
        labels = context.down_labels or {entry.subject: "Downed"}
        who = f"{len(labels)} are" if len(labels) > 1 else entry.who and f"{entry.who} is"
        if harm.healing:
            card = card._replace(heading=who and f"{who} healed")
            return as_healed(card, resolved) if len(labels) == 1 else card
        if len(labels) > 1:
            wounds = (each for each in resolved.changes if each.name == HP)
            card = card._replace(tally={"damage taken": -sum(each.wanted for each in wounds)})
            if context.protection:
                working = f"{harm.called} called, less each one’s {context.protection}"
                card = card._replace(working=working)
        elif harm.stopped > 0 and context.protection:
            working = f"{harm.called} called, less {harm.stopped} for {context.protection}"
            card = card._replace(working=working)
        return card._replace(
            heading=who and f"{who} hit{' by a Triumph' if harm.triumph else ''}",
            aftermath=tuple(aftermath(resolved, key, label) for key, label in labels.items()),
        )

    def moves(self, table: Table, intent: HarmIntent, result: None) -> Iterator[Move]:
        harm = intent.setup
        for sheet in intent.context.sheets(table):
            if harm.healing:
                yield from sheet.healed(harm.called)
            else:
                yield from sheet.hit(sheet.damage_taken(harm))
                yield from sheet.triumph_moves() if harm.triumph else ()

    def messages(self, table: Table, intent: HarmIntent, result: None) -> Iterable[Message]:
        harm, guests = intent.setup, (it for it in intent.context.sheets(table) if it.guest)
        if harm.healing:
            return [Message(each.title, harm.called, "healed") for each in guests]
        return [hit_message(each.title, harm) for each in guests]


HARM = _Harm()


def hit_message(to: str, damage: CalledDamage) -> Message:
    """All that the victim's phone needs. The amount is before their protection."""
    details = (
        "a Triumph" if damage.triumph else "",
        f"piercing {damage.piercing}" if damage.piercing else "",
        "blunt" if damage.blunt else "",
    )
    return Message(to, damage.called, messages.DAMAGE, tuple(filter(None, details)))


def aftermath(resolved: ResolvedEntry, victim: str = "", down_label: str = "Downed") -> str:
    """What a hit means for its victim, where the numbers do not say it."""
    wound, death = resolved.change(HP, victim), resolved.change(DEAD, victim)
    if not wound:
        return ""
    if death and not death.amount:
        return f"{wound.whose} was dead already"
    if death and wound.amount:
        return f"Time is up for {wound.whose}"
    if death:
        return f"{wound.whose} was {down_label} already, so this kills"
    if not wound.before > 0 >= wound.after:
        return ""
    past = wound.amount - wound.wanted
    return f"{wound.whose} is {down_label}{f', with {past} damage past 0' if past else ''}"


def as_healed(card: Card, resolved: ResolvedEntry) -> Card:
    """A card of healing, which leads with the hit points that really came back."""
    change = resolved.change(HP)
    if not change:
        return card
    # The replay takes the healing itself away from the dead.
    aftermath = () if change.wanted or not card.total else (f"{change.whose} is dead",)
    return card.with_amount(change.amount, "healed")._replace(aftermath=aftermath)


def with_keypad_input(app: App, harm: Harm) -> Harm:
    """A hit with the number and the options that have been set on the pad."""
    digits = {"called": app.keypad_input.digits} if app.keypad_input.digits else {}
    return harm.updated({**app.keypad_input.options, **digits})


def _intent(app: App, harm: Harm, victims: Sequence[str]) -> HarmIntent:
    if not (sheets := [app.table.require(key, Character) for key in victims if key]):
        raise InputError("Pick at least one name.")
    for each in sheets:
        if each.most_hp is None and not each.guest:
            raise InputError(f"{each.title} has no {each.hp_label} on the sheet yet.")
    lone = sheets[0] if len(sheets) == 1 else None
    is_stopped = lone and not (lone.guest or harm.healing)
    stopped = harm.called - lone.damage_taken(harm) if lone and is_stopped else 0
    protected = (it for it in sheets if not it.guest and it.damage_taken(harm) < harm.called)
    context = Victims(
        victims=tuple(victims),
        down_labels={it.id: it.down_label for it in sheets},
        protection=next((it.protection_label for it in protected if not harm.healing), ""),
    )
    return Intent(lone or app.nobody, harm.but(stopped=stopped), context=context)


def _announced(app: App, key: str, remark: str = "") -> App:
    """Roll what a hit leads to, and show it to each victim, also one whose armor stopped it."""
    app = rolls_of(app.game).after_hit(app, app.table.log[key])
    entry = app.table.log[key]
    return rolling.announce(app, entry, remark, Victims.of(entry.current).sheets(app.table))


def _logged(app: App, harm: Harm, who: str) -> App:
    victims = (who,) if app.keypad_input.victims is None else app.keypad_input.victims
    app, entry = roll_steps.record(app, HARM, _intent(app, harm, victims))
    return _announced(app, entry.id)


@field_command
def take_damage(app: App, value: str, who: str) -> App:
    return _logged(app, with_keypad_input(app, Harm()).but(called=value), who)


@field_command
def heal(app: App, value: str, who: str) -> App:
    return _logged(app, Harm(healing=True).but(called=value), who)


def being_fixed(app: App, key: str) -> tuple[Entry, Harm, tuple[str, ...]]:
    """A logged hit, with its numbers and its victims as they now stand on the pad."""
    entry, intent, _ = roll_steps.standing(app, HARM, key)
    logged = intent.context.victims or (entry.subject,)
    picked = logged if app.keypad_input.victims is None else app.keypad_input.victims
    added = [each for each in picked if each not in logged]
    kept = [it if it and it in picked else added.pop(0) if added else "" for it in logged]
    return entry, with_keypad_input(app, intent.setup), (*kept, *added)


@command
def fix(app: App, key: str) -> App:
    entry, harm, victims = being_fixed(app, key)
    intent = _intent(app, harm, victims)
    if intent == roll_steps.standing(app, HARM, key)[1]:
        return app._replace(panel=NO_PANEL)
    app = roll_steps.fix(app, entry, HARM, intent)
    return _announced(app, key, app.notice.text if app.notice else "")


@field_command
def note_hit_points(app: App, value: str, who: str) -> App:
    """Write down the hit points that a guest reports."""
    guest, left = app.table.require(who, Character), int(value)
    if not left and guest.most_hp is None:
        return note_down.run(app, who, "1")
    if left > (guest.most_hp or 0):
        guest = guest.with_field(guest.MOST_HP_FIELD, left)
    guest = guest.set_by_hand(HP, left).set_by_hand(DOWN, 0)
    after = app.put(guest)._replace(panel=NO_PANEL)
    return after.with_undo(app, f"Noted: {guest.title} has {left} {guest.hp_label}.")


@command
def note_down(app: App, who: str, is_down: str) -> App:
    """Write down that a guest is at 0 hit points, or is up again."""
    guest = app.table.require(who, Character)
    guest = guest.set_by_hand(DOWN, int(is_down)) if guest.hp is None else guest.set_by_hand(HP, 0)
    after = app.put(guest)._replace(panel=NO_PANEL)
    return after.with_undo(app, f"Noted: {guest.title} is {guest.state_label or 'up'}.")
