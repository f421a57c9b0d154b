"""A pasted line with dice or a label is read whole, or is listed as not read."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.games.woin.pasted.attacks import Attack
from tableside.rules.woin import Damage, Defense, Gear
from tests.games.woin.texts import EXPLOITS, LURKER, ROOK, STALKER, TALLY, WREN
from tests.support.pasted import numbers, rated, read, read_all

HEAD = "Dune skitterer\nSmall semi-sentient insect (5d6)\nSTR 6 (3d6) END 3 (2d6)\nHEALTH 17\n"

ATTACKS = [
    ("🅜 Nip 5d6 (2d6+1 crushing damage)", Defense.MELEE),
    ("Ⓡ Nip 5d6 (2d6+1 acid damage)", Defense.RANGED),
    ("🅜 Nip 5d6 (2d6+1 psychic damage)", Defense.MENTAL),
    ("⚔️ Nip 5d6 (2d6+1 crushing damage)", None),
    ("▸ Nip 5d6 (2d6+1 crushing damage)", None),
    ("Nip 5d6 melee (2d6+1 crushing damage)", Defense.MELEE),
    ("Nip 5d6 vs. RANGED DEFENSE (2d6+1 damage)", Defense.RANGED),
    ("Nip 5d6 (vs MENTAL; 2d6+1 damage)", Defense.MENTAL),
    ("🅥 Nip 5d6 vital (2d6+1 poison damage; dazed)", Defense.VITAL),
    ("Nip (vital) 5d6 (2d6+1 poison damage)", Defense.VITAL),
    ("Nip 5d6 (reach 3, 2d6+1 blunt damage)", None),
    ("Nip 5d6 (range 8; damage 2d6+1)", Defense.RANGED),
    ("Nip 5d6 (1d6+1d6+1 damage)", None),
    ("Nip 5d6 / 2d6+1 piercing", None),
]
TRAITS = [
    ("SOAK 2; VULN noneIMMUNE heat", "", "heat"),
    ("SOAK 2; VULN -", "", ""),
    ("VULN –; IMMUNE n/a", "", ""),
    ("SOAK 2; VULN 2d6 (acid); 1d6 (light)", "2d6 (acid); 1d6 (light)", ""),
    ("VULN fire 1d6\nVULN 2d6 holy", "fire 1d6, 2d6 holy", ""),
    ("STATUS IMMUNITIES pain, nausea", "", "pain, nausea"),
    ("IMMUNE any blow that is not dealt by iron", "", "any blow that is not dealt by iron"),
]
PARTLY_READ = [
    "Nip 5d6 (2d6 piercing damage plus 1d6 poison)",
    "Nip 5d6 (2d6 damage; then 4d6 against VITAL DEFENSE)",
    "Nip 5d6 (2d6 damage; the venom meets vital defense)",
    "Nip 5d6 (4 damage)",
    "Web 5d6 (range 3; escape 4d6)",
    "SOAK 4 (8 against fire)",
    "MELEE DEFENSE 15 (4d6)",
    "INITIATIVE 4d6 (6d6 from hiding)",
]
NOT_READ = [
    "SOAK 3 nip 4d6 (2d6 damage)",
    "Nip 5d6 or 6d6 (2d6 damage)",
    "Nip 5d6 twice (2d6 damage)",
    "NATURAL DAMAGE 2d6+3",
    "IMMUNE",
    "SOAK 2¹",
    "Defenses; Melee; Ranged",
    "IMMUNE fire nip 4d6",
    "RANGED DEFENSE as for its rider",
    "Weak to fire (1d6)",
    "Gear: mastercraft lockpicks",
]


@pytest.mark.parametrize(("line", "defense"), ATTACKS)
def test_an_attack_is_read_whole(line, defense):
    sheet = read(HEAD + line)
    assert (sheet.attacks, sheet.unread) == ((Attack("Nip", 5, Damage.of("2d6+1"), defense),), ())


@pytest.mark.parametrize(("line", "vulnerable_to", "immune_to"), TRAITS)
def test_vulnerabilities_and_immunities(line, vulnerable_to, immune_to):
    sheet = read(HEAD + line)
    assert (sheet.vulnerable_to, sheet.immune_to, sheet.unread) == (vulnerable_to, immune_to, ())


def test_labels_that_run_together():
    sheet = read(HEAD + "INITIATIVE 5d6PERCEPTION 2d6SPEED 4")
    assert (sheet.initiative, sheet.perception, sheet.unread) == (5, 2, ())


@pytest.mark.parametrize("sample", [STALKER, LURKER, HEAD])
def test_a_stat_block_that_has_lost_every_line_break(sample):
    assert numbers(read(sample.replace("\n", ""))) == numbers(read(sample))


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("Skills digging 1 (1d6)\nPsionic skills scrying 6 (3d6)", "scrying"),
        ("SKILLS\ndigging 1 (1d6)\nKnowledge: Deserts 6 (3d6)", "Knowledge: Deserts"),
        ("Skills digging 1 (1d6), Knowledge: Deserts 6 (3d6)", "Knowledge: Deserts"),
    ],
)
def test_a_second_heading_and_a_colon_among_the_skills(lines, name):
    sheet = read(HEAD + lines)
    assert (sheet.skills, sheet.unread) == ((("digging", rated(1)), (name, rated(6))), ())


@pytest.mark.parametrize(
    ("weapon", "quality"),
    [
        ("mastercraft carbine (2d6+2 heat)", Gear.MASTERCRAFT),
        ("High-quality carbine (2d6+2 heat)", Gear.HIGH),
        ("carbine (exceptional) (2d6+2)", Gear.EXCEPTIONAL),
        ("carbine (range 12, 2d6+2 heat, artisanal)", Gear.ARTISANAL),
        ("high-powered carbine (2d6+2)", Gear.STANDARD),
    ],
)
def test_a_weapons_quality(weapon, quality):
    (attack,) = read(f"Rook\nAGI 6\nGear: {weapon}").attacks
    assert (attack.quality, attack.damage) == (quality, Damage.of("2d6+2"))


@pytest.mark.parametrize("line", PARTLY_READ)
def test_a_line_that_says_more_than_was_read_is_listed(line):
    sheet = read(HEAD + line)
    assert numbers(sheet) != numbers(read(HEAD))
    assert sheet.unread == (line,)


@pytest.mark.parametrize("line", NOT_READ + EXPLOITS)
def test_a_line_that_gives_nothing_is_listed(line):
    sheet = read(HEAD + line)
    assert numbers(sheet) == numbers(read(HEAD))
    assert " ".join(sheet.unread) == line


@pytest.mark.parametrize(
    "lines",
    [
        "🗡️ Melee 12 🏹 Ranged 15",
        "Defenses\tMelee\tRanged\n\t12\t15",
        "MELEE DEFENSE 12; RANGED DEFENSE 15\nSkills: none",
    ],
)
def test_symbols_and_empty_lists_add_nothing(lines):
    assert read(HEAD + lines) == read(HEAD + "Melee 12 / Ranged 15")


def test_perception_with_a_score_is_a_skill_in_capitals_too():
    sheet = read(HEAD + "SKILLS PERCEPTION 1 (1D6), BOWS 3 (2D6)\nPERCEPTION 4D6")
    assert (sheet.skills, sheet.perception) == ((("PERCEPTION", rated(1)), ("BOWS", rated(3))), 4)


def test_the_notes_keep_symbols_as_they_were_written():
    assert read("Rook\n𝐒𝐓𝐑 ４\nSleeps ½ a day in 8 ㎡").notes == "Sleeps ½ a day in 8 ㎡"  # noqa: RUF001


def test_the_rest_of_a_line_with_a_label_is_listed():
    assert read(HEAD + "IMMUNE fire; poison").unread == ("poison",)


def test_dice_under_a_name_are_no_cap_without_a_description():
    sheet = read("Rook\nPiloting (3d6)\nSTR 4")
    assert (sheet.cap, sheet.unread) == (None, ("Piloting (3d6)",))


@pytest.mark.parametrize("sample", [ROOK, TALLY, STALKER, WREN])
def test_a_clear_sheet_lists_nothing(sample):
    assert read(f"{sample}\n\nShe hopes that the end will never come.").unread == ()


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "texts",
    [
        (
            "Heron\nA tall grey bird.\nHEALTH 12\nBeak 4d6 (1d6+2 piercing damage)\n",
            "Otter\nSleek and curious.\nHEALTH 9\nBite 3d6 (1d6 piercing damage)\n",
            "Pike\nAll teeth\nSTR 3\nHEALTH 7\n",
        ),
        ("Heron\nHEALTH 12\n", "Name: Otter\nSTR 3\n"),
        ("Name: Heron\nHEALTH 12\n", "Otter\nStats\nHEALTH 9\n"),
        ("Heron\nHEALTH 12\nSkills\nflying\n", "Otter\nHEALTH 9\n"),
    ],
)
def test_creatures_with_no_size_line_are_told_apart(texts, gap):
    assert read_all(gap.join(texts)) == [read(each) for each in texts]


def test_a_careers_bonus_starts_no_creature():
    assert read(ROOK + "\nNavy cadet\nAGI +1, END +1").name == "Rook"


LINES = [
    *"".join([ROOK, TALLY, STALKER, LURKER, WREN]).splitlines(),
    *(line for line, *_ in ATTACKS + TRAITS),
    *PARTLY_READ,
    *NOT_READ,
    *EXPLOITS,
]
texts = st.builds(
    lambda lines, between: "Ash\nREP 2;\n" + between.join(lines),
    st.lists(st.sampled_from([each for each in LINES if "sblock" not in each]), max_size=8),
    st.sampled_from(["\n", "\n\n", " ", "; ", ", ", ""]),
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(texts)
def test_every_die_is_a_number_on_the_sheet_or_is_listed(text):
    """Each count of dice in turn becomes 17, which must then show as a number or in the list."""
    for dice in re.finditer(r"\d+(?=d6)", text):
        changed = f"{text[: dice.start()]}17{text[dice.end() :]}"
        found = []
        for sheet in read_all(changed):
            found += [sheet.cap, sheet.initiative, sheet.perception]
            found += [rating.dice for _, rating in (*sheet.attributes.items(), *sheet.skills)]
            found += [each.dice for each in sheet.attacks]
            shown = (*sheet.unread, sheet.vulnerable_to, *(each.damage for each in sheet.attacks))
            found += map(int, re.findall(r"(\d+)d6", " ".join(map(str, shown))))
        assert any(number and number >= 17 for number in found), changed


@settings(max_examples=300, derandomize=True, deadline=None)
@given(texts)
def test_no_name_swallows_dice_or_a_stat(text):
    for sheet in read_all(text):
        names = [sheet.name, sheet.immune_to, *(each[0] for each in sheet.attacks + sheet.skills)]
        assert not re.search(r"\dd6|(HEALTH|SOAK|DEFENSE|STR) \d|VULN|IMMUNE", "\n".join(names))
