def sheet(player):
    return player.tap("Stress").tap("Edit the sheet")


def test_a_trait_makes_a_double_with_another_edge(player):
    sheet(player).pick("Add a trait", "Industrious").tap("Done").tap("Construction")
    player.type("Edges", 1).roll(6, 6)
    assert (player.total, player.hook("outcome")) == (13, "triumph")
    assert "Industrious" in player.words("result")
    assert player.tap("Mining").setup.all_edges == 0


def test_brawler_cuts_both_ways(player):
    sheet(player).pick("Add a trait", "Brawler").tap("Done")
    assert (player.tap("Melee").setup.all_edges, player.tap("Shooting").setup.all_banes) == (1, 1)


def test_a_bane_on_attacks_spares_a_hunt(player):
    sheet(player).tap("Add a modifier").type("Bonus", 0).pick("Gives", "2 Banes")
    player.pick("Applies to", "Attacks").tap("Done")
    skills = ("Melee", "Mining", "Shooting")
    assert [player.tap(each).setup.all_banes for each in skills] == [2, 0, 2]
    assert player.tap("More").pick("Use", "Hunting").setup.all_banes == 0


def test_a_trait_moves_the_threshold_while_it_is_there(player):
    sheet(player).pick("Add a trait", "Iron-Willed").tap("Done")
    assert "0/8" in player.words("counters")
    assert "0/6" in sheet(player).tap("Remove Iron-Willed").tap("Done").words("counters")


def test_the_reference_lists_yields_weapons_and_injuries(player):
    assert "3 Ore, 1 Component" in player.open("#gm").tap("Yields").text
    assert "piercing 2" in player.tap("Weapons").text
    assert "Concussion" in player.tap("Major Injuries").text
