"""Whatever has happened since a roll, a die that is thrown for it is kept, on any face."""

import pytest

from tableside.games.colonist.work.colony import projects
from tests.support.colonies import keeping_a_colony, shooter, stock
from tests.support.tables import ada_and_bo, archer, called, colonist, monster, playing

D6, D10 = range(1, 7), range(1, 11)


@pytest.fixture(params=["rolled", "entered"])
def throw(request):
    """Taps a button whose one die comes up as a face, from the app's dice or on the pad."""

    def thrown(player, button, face, within=None):
        if request.param == "rolled":
            player.tap(button, face, within=within)
        else:
            player.tap(button, within=within).tap(str(face), within="panel")
        assert (player.alert, player.app.dice_prompt) == ("", None)
        assert [each.faces for each in player.entry.current.thrown] == [(face,)]
        assert player.entry.origin.startswith(request.param)
        return player

    def ready(player):
        return player.tap("Real dice") if request.param == "entered" else player

    thrown.ready = ready
    return thrown


def by_tier(total, struggle, success, triumph):
    return struggle if total < 12 else success if total < 17 else triumph


def pushed(player, throw, face):
    return throw(throw.ready(player), "Push", face)


def rerolled(player, throw, face):
    return throw(throw.ready(player).tap("Share, undo"), "New Base Die", face)


@pytest.mark.parametrize("face", D6)
def test_a_push_after_ore_was_spent_by_hand(throw, face):
    player = keeping_a_colony(ada_and_bo()).tap("Mining").roll(6, 6)
    pushed(player.open("#colony").tap("Ore: less").tap("Back"), throw, face)
    assert (player.total, player.sheet().stress) == (15 + face, 1)
    assert stock(player) == ({"ore": 1} if face == 1 else {"ore": 2, "components": 1})


@pytest.fixture
def cooked():
    """Ada has farmed 2 Food and 1 Textile on 9 and 4, and Bo has cooked that Food."""
    player = keeping_a_colony(playing(colonist("Ada", inspiration=1), colonist("Bo")))
    player.tap("Plants").roll(9, 4).choose("Bo").tap("Cooking").roll(6, 6).choose("Ada")
    assert stock(player) == {"textile": 1, "meals": 3}
    return player


@pytest.mark.parametrize("face", D10)
def test_a_reroll_after_the_food_was_cooked(cooked, throw, face):
    assert rerolled(cooked, throw, face).total == face + 4
    assert stock(cooked) == ({"textile": 1, "meals": 3} if face >= 8 else {"food": -1, "meals": 3})


@pytest.mark.parametrize("face", D10)
def test_the_extra_die_of_a_fix_after_the_food_was_cooked(cooked, throw, face):
    throw.ready(cooked).tap("Fix").tap("More").pick("Augmented or Impaired", "Impaired")
    assert throw(cooked, "Apply fix", face).total == min(face, 9) + 4
    assert stock(cooked) == ({"textile": 1, "meals": 3} if face >= 8 else {"food": -1, "meals": 3})


@pytest.mark.parametrize("face", D10)
def test_a_reroll_after_an_ally_has_downed_the_victim(throw, face):
    player = playing(shooter("Ada", 6), shooter("Bo", 7), colonist("Raider", own_hp=13))
    for name in ("Ada", "Bo"):
        player.choose(name).tap("Shooting").pick("Victim", "Raider").roll(7, 6)
    assert player.sheet("Raider").hp == 0
    assert rerolled(player.choose("Ada"), throw, face).total == face + 6
    assert player.sheet("Raider").hp == by_tier(face + 6, 3, 0, 0)


@pytest.mark.parametrize("face", D10)
def test_a_reroll_after_an_ally_has_finished_the_project(throw, face):
    player = keeping_a_colony(playing(colonist("Ada", inspiration=1), colonist("Bo")))
    player.open("#colony").pick("Add a project", "My own: Construction").type("Cost", 10).tap(
        "Back"
    )
    player.tap("Construction").roll(7, 6).choose("Bo").tap("Construction").roll(7, 6)
    assert projects(player.table)[0].left == 0
    assert rerolled(player.choose("Ada"), throw, face).total == face + 6
    assert projects(player.table)[0].left == by_tier(face + 6, 3, 0, 0)


@pytest.mark.parametrize("face", D6)
def test_a_push_after_the_victim_was_healed_to_full(throw, face):
    player = playing(shooter("Ada", 6), colonist("Bo")).tap("Shooting").pick("Victim", "Bo")
    called(player.roll(7, 6).choose("Bo"), 6, "Heal").choose("Ada")
    assert pushed(player, throw, face).total == 13 + face
    assert player.sheet("Bo").hp == by_tier(13 + face, None, 15, 9)


@pytest.mark.parametrize("face", D10)
def test_a_story_reroll_after_inspiration_was_added_by_hand(throw, face):
    player = playing(colonist("Ada")).roll(5, 1).tap("Twist").tap("Take 1 Inspiration")
    player.tap("Stress").tap("Inspiration: more").tap("Close")
    throw(throw.ready(player).tap("Share, undo"), "New Story Die", face)
    assert (player.total, player.sheet().inspiration) == (5 + face, int(face == 1))


@pytest.mark.parametrize("face", D10)
def test_a_base_reroll_after_inspiration_was_added_by_hand(throw, face):
    player = playing(colonist("Ada")).roll(5, 1).tap("Twist").tap("Take 1 Inspiration")
    rerolled(player.tap("Stress").tap("Inspiration: more").tap("Close"), throw, face)
    assert (player.total, player.sheet().inspiration) == (face + 1, 1)


@pytest.mark.parametrize("face", D6)
def test_a_further_damage_die_after_the_victims_health_was_set_by_hand(throw, face):
    player = playing(archer("Mira"), monster("Ogre", health=20, defenses={"ranged": 5}))
    player.pick("Target", "Ogre").roll(1, 2, 3, 4, 5).tap("Damage", 1, 1, 1).choose("Ogre")
    player.use(player.screen.by_id("counters")).type("HEALTH of 20", 20).tap("Close")
    throw(throw.ready(player.choose("Mira")).tap("Fix").type("d6", 4), "Apply fix", face)
    assert (player.total, player.sheet("Ogre").hp) == (5 + face, 20 - face)


def test_pool_dice_that_one_fix_drops_come_back_with_the_next(mira):
    mira.roll(1, 1, 1, 1, 1).tap("Fix").type("Extra", -4).tap("Apply fix")
    assert mira.total == 1
    mira.reload().tap("Fix").type("Extra", 0).tap("Apply fix")
    assert (mira.total, mira.entry.current.thrown) == (5, ())


def test_luck_dice_that_one_fix_drops_come_back_with_the_next(mira):
    mira.type("LUC", 2).roll(1, 1, 1, 1, 1, 6, 2, 3).tap("Fix").type("LUC", 0).tap("Apply fix")
    assert (mira.total, mira.sheet().luck) == (5, 3)
    mira.reload().tap("Fix").type("LUC", 2).tap("Apply fix")
    assert (mira.total, mira.sheet().luck, mira.entry.current.thrown) == (16, 1, ())


def test_a_die_that_a_fix_has_added_comes_back_too(mira):
    mira.roll(1, 1, 1, 1, 1).tap("Fix").type("Extra", 1).tap("Apply fix", 4)
    mira.tap("Fix").type("Extra", 0).tap("Apply fix").tap("Fix").type("Extra", 1).tap("Apply fix")
    assert (mira.total, mira.entry.current.thrown) == (9, ())
