import pytest

from tests.support.player import Player


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("#opposed?pool=0", "No dice"),
        ("#extended?pool=0", "No dice"),
        ("#group?target=10", "pools"),
        ("#pool?attribute=3d6&attack=1&trade=5", "leave one attack die"),
    ],
)
def test_a_link_that_cannot_be_rolled_says_why(link, cause):
    assert cause in Player(link).alert


def test_a_pool_with_no_dice_opens_as_a_form():
    player = Player("#pool?attribute=1&extra=-3")
    assert (player.alert, player.dice_to_throw) == ("", 0)


def test_the_largest_group_is_rolled_and_read_back():
    player = Player(f"#group?pools={','.join(['100'] * 20)}&target=350").roll()
    assert (player.alert, len(player.reload().result.faces)) == ("", 2000)
