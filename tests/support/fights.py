"""Whole fights on one phone, played as a table would, with a count of the taps."""

from random import Random

from tests.support.player import Player

LIST_TAPS = 2


class Counting(Player):
    """Counts each tap, and two for a choice from a list."""

    taps = attacks = 0

    def use(self, control, faces=()):
        self.taps += 1
        return super().use(control, faces)

    def pick(self, name, option, *faces):
        self.taps += LIST_TAPS
        return super().pick(name, option, *faces)

    @property
    def taps_an_attack(self):
        return self.taps / self.attacks

    def standing(self, *, enemies):
        return [each for each in self.app.cast if each.is_enemy == enemies and not each.state]

    @property
    def is_over(self):
        return not (self.standing(enemies=True) and self.standing(enemies=False))

    def aim(self, random):
        """Keep a victim until they fall, and then pick another."""
        foes = self.standing(enemies=not self.sheet().is_enemy)
        aimed = (self.control(f"Attack {each.title}", within="foes") for each in foes)
        if not any(each["aria-pressed"] == "true" for each in aimed):
            self.tap(f"Attack {random.choice(foes).title}", within="foes")


def raid(roles, enemies, seed=0):
    """Ready colonists against the book's enemies, to the end. Set-up is not counted."""
    player, random = Counting(), Random(seed)
    for role in roles:
        player.open("#characters").tap(role)
    for name, count in enemies.items():
        player.open("#characters").pick("Add enemies", name).tap(f"× {count}")
    player.dice, player.taps = random, 0
    player.tap("Initiative")
    while not player.is_over:
        for name in [each.name for each in player.app.cast]:
            sheet = player.sheet(name)
            if not (player.is_over or sheet.state or "Stunned" in sheet.conditions):
                _attack(player if player.sheet() == sheet else player.choose(name), random)
        if not player.is_over:
            (player if player.sees("End the round") else player.tap("Board")).tap("End the round")
            if not player.sees("Roll"):
                player.tap("Back")
    return player


def _attack(player, random):
    if not player.setup.is_attack:
        is_shooter = any(each.ranged for each in player.sheet().weapons)
        player.tap("Shooting" if is_shooter else "Melee", within="skills")
    player.aim(random)
    player.roll().attacks += 1
    if player.sees("Injury"):
        player.tap("Injury")


def pool_fight(player, seed=0):
    """Everyone who is in play on this phone, to the end."""
    player.dice = random = Random(seed)
    player.taps = 0
    player.tap("Initiative")
    while not player.is_over:
        if player.sheet().is_counting_down:
            player.tap("Death countdown")
        elif not player.sheet().state:
            _strike(player, random)
        if not player.is_over:
            player.tap("Next")
    return player


def _strike(player, random):
    if not player.setup.attack:
        player.tap(next(each.title for each in player.sheet().checks if each.attack))
    player.aim(random)
    player.roll().attacks += 1
    if player.sees("Damage"):
        player.tap("Damage")
