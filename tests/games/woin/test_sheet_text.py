import re
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.games.woin.pasted.attacks import Attack
from tableside.games.woin.pasted.reader import LONGEST_TEXT
from tableside.rules.fields import InputError
from tableside.rules.woin import Attribute, Damage, Defense
from tableside.rules.woin.tables import dice_for
from tests.games.woin.texts import EXPLOITS, LURKER, ROOK, STALKER, TALLY, WREN
from tests.support.pasted import numbers, rated, read, read_all

SAMPLES = [ROOK, TALLY, STALKER]


def test_a_sheet_typed_by_hand():
    sheet = read(ROOK)
    assert (sheet.name, sheet.monster, sheet.grade, sheet.cap) == ("Rook", False, None, None)
    assert sheet.attributes == {"str": rated(4), "agi": rated(10), "end": rated(6), "luc": rated(3)}
    assert (sheet.health, sheet.soak, sheet.initiative) == (20, None, 6)
    assert sheet.defenses == {"melee": 14, "ranged": 18, "vital": 11, "mental": 11}
    assert sheet.skills == (("Piloting", rated(6)), ("Zero-G", rated(1)))
    assert sheet.attacks == sheet.problems == ()


def test_a_sheet_from_a_builder():
    sheet = read(TALLY)
    assert sheet.name == "Tally"
    assert sheet.attributes == {"str": rated(3), "log": rated(10), "mag": rated(0)}
    assert sheet.skills == (("computers", rated(3)), ("medicine", rated(1)))
    assert sheet.problems == ()


def test_a_stat_block():
    sheet = read(STALKER)
    assert (sheet.name, sheet.monster, sheet.grade, sheet.cap) == ("Marsh stalker", True, None, 6)
    assert sheet.attributes == {"str": rated(15), "agi": rated(6), "end": rated(10)}
    assert (sheet.health, sheet.soak, sheet.initiative) == (30, 5, 4)
    assert sheet.defenses == {"melee": 18, "ranged": 11, "mental": 11, "vital": 21}
    assert sheet.attacks == (
        Attack("Bite", 6, Damage.of("3d6+5")),
        Attack("Claws", 5, Damage.of("2d6+5")),
    )
    assert sheet.skills == (("stealth", rated(3)), ("tracking", rated(6)))
    assert sheet.problems == ()


def test_a_forum_post():
    sheet = read(
        "Here is my character:\n[B]Ines Varga[/B], a medium 31 year-old\nHuman\nScout who\n"
        "hates boats\n(grade 6; 6d6)\nSTR 3 (2d6)\n"
        "Skills climbing 3 (2d6) heavy weapons 2 (1d6) perception 1 (1d6)\n"
        "Exploits Varied, Aim, Strength of Ten\nHEALTH 16 (or 4d6)\nPERCEPTION 2d6\n"
        "SPEED 5; CLIMB 3; JUMP 16'/3'; INITIATIVE 3d6\nSOAK 4 (vest); VULNERABILITY none"
    )
    assert (sheet.name, sheet.monster, sheet.grade, sheet.cap) == ("Ines Varga", False, 6, 6)
    assert [name for name, _ in sheet.skills] == ["climbing", "heavy weapons", "perception"]
    assert (sheet.health, sheet.initiative, sheet.soak, sheet.problems) == (16, 3, 4, ())


@pytest.mark.parametrize(
    "text",
    [
        "| STR | AGI |\n|:--|--:|\n| 4 (2d6) | 10 (4d6) |",
        "| | STR | AGI |\n|-|-|-|\n| Score | 4 | 10 |\n| Dice | 2d6 | 4d6 |",
        "| Attribute | Score | Dice |\n|-|-|-|\n| Strength | 4 | 2d6 |\n| Agility | 10 | 4d6 |",
        "<table>\n<tr>\n <th>STR</th>\n <th>AGI</th>\n</tr>\n<tr><td>4</td><td>10</td></tr>",
        "[table][tr][td]STR[/td][td]4[/td][/tr][tr][td]AGI[/td][td]10[/td][/tr][/table]",
        "STR\t4\t2d6\tAGI\t10\t4d6",
        "STR  AGI\n4    10\n2d6  4d6",
        "STR\n4 (2d6)\nAGI\n10\n(4d6)",
        "Attributes: Strength (STR) = 4, Agility - 10 [4D6].",
        "STR ~~3~~ 4/2d6 • AGI 4d6 (10)",
        "STR4 AGI10",
        "1. STR 4\n2. AGI 10",
    ],
)
def test_layouts_of_attributes(text):
    sheet = read(text)
    assert (sheet.attributes, sheet.problems) == ({"str": rated(4), "agi": rated(10)}, ())


@pytest.mark.parametrize(
    ("line", "defense"),
    [
        ("Long gun 5d6 (2d6+2 ballistic damage; range 10)", Defense.RANGED),
        ("Melee: Long gun 5d6 (2d6 + 2 blunt damage)", Defense.MELEE),
        ("Long gun (ranged): 5d6 attack, damage 2d6+2", Defense.RANGED),
        ("| Weapon | Attack | Damage |\n| Long gun | 5d6 | 2d6+2 |", None),
        ("Long gun 5d6 (2d6+2 heat\ndamage)", None),
    ],
)
def test_layouts_of_an_attack(line, defense):
    assert read(line).attacks == (Attack("Long gun", 5, Damage.of("2d6+2"), defense),)


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ("AGI 10 (5d6)", "AGI"),
        ("AGI 10\nAgility 6", "AGI"),
        ("AGI 1.5", "AGI"),
        ("AGI -1", "AGI"),
        ("AGI 4 or 5", ""),
        ("Health: 12/20", "HEALTH"),
        ("Health: 1,200", "HEALTH"),
        ("Health: twenty", ""),
        ("SOAK 5 + 3", "SOAK"),
        ("Kevlar vest (SOAK 5)", ""),
        ("DEFENSE 18", "DEFENSE"),
        ("Melee Defence 4d6", "MELEE DEFENSE"),
        ("Initiative 14", "INITIATIVE"),
        ("Initiative 4d6+2", "INITIATIVE"),
        ("Bite 6d6 (2d8 damage)", "Bite"),
        ("Skills: stealth 3 (4d6)", "stealth"),
        ("Skills: stealth 3, Stealth 6", "stealth"),
        ("Skills: stealth ?", ""),
        ("Piloting 6 (3d6)", ""),
    ],
)
def test_an_unclear_number_is_kept_in_the_notes(lines, named):
    sheet = read(f"Rook\nSTR 4\n{lines}")
    assert numbers(sheet) == read("Rook\nSTR 4")
    assert sheet.notes == lines.removeprefix("Skills: ")
    assert sheet.unread == tuple(sheet.notes.splitlines())
    assert [named in sentence for sentence in sheet.problems] == ([True] if named else [])


def test_dashes_and_units_are_passed_over():
    sheet = read("INT 3 (2d6) LUC - REP 0\nHealth 20 HP; SOAK none")
    assert sheet.attributes == {"int": rated(3), "rep": rated(0)}
    assert (sheet.health, sheet.soak, sheet.problems) == (20, 0, ())


def test_skills_with_no_dice_in_an_html_list():
    sheet = read("<h2>Skills</h2><ul><li>stealth 3</li><li>law 1</li></ul>")
    assert sheet.skills == (("stealth", rated(3)), ("law", rated(1)))


def test_one_unclear_entry_spares_the_rest_of_its_line():
    sheet = read("STR 4 or 5; AGI 10\nSkills: stealth ?, tracking 6 (3d6), running")
    assert sheet.attributes == {"agi": rated(10)}
    assert sheet.skills == (("tracking", rated(6)), ("running", rated(1)))
    assert sheet.notes == "STR 4 or 5\nstealth ?"


@pytest.mark.parametrize("after", ["\nRations 3", "Gear\nRope 50", "Credits: 200", "SPEED 5"])
def test_what_follows_the_skills_is_no_skill(after):
    assert read(ROOK + after).skills == read(ROOK).skills


@pytest.mark.parametrize("text", ["", "See you on Friday at 7.", "\n".join(EXPLOITS)])
def test_text_with_no_character_is_refused(text):
    with pytest.raises(InputError, match="No character"):
        read(text)


def test_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="50,000 characters"):
        read(ROOK.ljust(LONGEST_TEXT + 1))


def labels_in(before, after):
    return lambda text: re.sub(r"(?m)^([A-Za-z][A-Za-z -]*[A-Za-z]:?)", rf"{before}\1{after}", text)


markup = st.sampled_from(
    [
        str,
        labels_in("**", "**"),
        labels_in("__", "__"),
        labels_in("[b][color=#ff0000]", "[/color][/b]"),
        labels_in('<span class="stat">', "</span>"),
        lambda text: f"```text\n{text}```",
        lambda text: f"[spoiler=Sheet]{text}[/spoiler]",
        labels_in("\x1b[1;31m", "\x1b[0m"),
        lambda text: "# " + text,
        lambda text: textwrap.indent(text, "> "),
        lambda text: textwrap.indent(text, "  • "),
        lambda text: "<p>" + text.replace(" ", "&nbsp;").replace("\n", "<br />") + "</p>",
    ]
)
habits = st.lists(
    st.sampled_from(
        [
            ("\n", "\r\n"),
            ("\n", "\n\n"),
            (" ", "\u00a0"),
            (" ", "  "),
            ("d6", "D6"),
            ("efense", "efence"),
            ("EFENSE", "EFENCE"),
            ("STR", "Strength"),
            ("Agility", "AGI"),
        ]
    ),
    max_size=3,
    unique=True,
)


@given(st.sampled_from(SAMPLES), markup, habits)
def test_markup_and_habits_change_nothing(sample, dress, changes):
    text = dress(sample)
    for old, new in changes:
        text = text.replace(old, new)
    assert numbers(read(text)) == numbers(read(sample))


@given(
    st.sampled_from(SAMPLES),
    st.sampled_from(["", "\n", "Exploits\n", "\n**Exploits:** "]),
    st.lists(st.sampled_from(EXPLOITS), min_size=1, max_size=4),
    st.integers(30, 120),
)
def test_exploits_change_no_number(sample, heading, exploits, width):
    prose = "\n".join(textwrap.fill(exploit, width) for exploit in exploits)
    assert numbers(read(sample + heading + prose)) == numbers(read(sample))


@given(
    st.dictionaries(st.sampled_from(list(Attribute)), st.integers(0, 120), min_size=1),
    st.dictionaries(
        st.sampled_from(["stealth", "heavy weapons", "zero-g", "Law", "melee weapons"]),
        st.integers(1, 30),
    ),
    st.sampled_from(["{} {} ({}d6)", "{}: {} {}d6", "{} {}"]),
    st.sampled_from([" ", ", ", "; ", "\n", " | "]),
    st.integers(24, 100),
)
def test_any_numbers_are_read_back(attributes, skills, layout, between, width):
    listed = between.join(layout.format(it.name, n, dice_for(n)) for it, n in attributes.items())
    trained = ", ".join(layout.format(name, n, dice_for(n)) for name, n in skills.items())
    wrapped = textwrap.fill(f"Skills: {trained}", width, break_on_hyphens=False)
    sheet = read(f"Rook\n{listed}\n{wrapped}")
    assert sheet.attributes == {name: rated(score) for name, score in attributes.items()}
    assert sheet.skills == tuple((name, rated(score)) for name, score in skills.items())
    assert sheet.notes == ""


pieces = st.sampled_from(sorted(set(re.findall(r"\w+|\W", "".join(SAMPLES) + "|<>[]\t&#"))))


@given(st.lists(pieces | st.text(max_size=3), max_size=60).map("".join))
def test_any_text_gives_a_sheet_or_a_message(text):
    with suppress(InputError):
        assert all(each.endswith(".") for sheet in read_all(text) for each in sheet.problems)


def test_a_stat_block_with_every_sort_of_line():
    sheet = read(LURKER)
    assert (sheet.name, sheet.monster, sheet.cap) == ("Chimney lurker", True, 6)
    assert (sheet.health, sheet.soak, sheet.initiative, sheet.perception) == (24, 5, 4, 5)
    assert sheet.defenses == {"melee": 14, "ranged": 18, "mental": 24, "vital": 11}
    assert sheet.immune_defenses == (Defense.MENTAL,)
    assert (sheet.vulnerable_to, sheet.immune_to) == ("2d6 cold", "fire, smoke")
    assert sheet.attacks == (
        Attack("Rake", 5, Damage.of("2d6+1")),
        Attack("Ash cloud", 6, None, Defense.RANGED),
        Attack("Wail", 4, Damage.of("3d6"), Defense.MENTAL),
    )
    assert sheet.skills == (("jump", rated(3)), ("swim", rated(1)), ("hiding", rated(6)))
    assert sheet.notes.splitlines() == [
        "Medium semi-sentient horror (6d6)",
        "SOAK 5 (soot)",
        "SPEED 7; CLIMB 7; JUMP 12'/6'",
        "ACTIONS 3",
        "Rake 5d6 (2d6+1 slashing damage)",
        "Ash cloud 6d6 (range 4; the victim is blinded)",
        "Wail 4d6 (3d6 psychic damage; range 5)",
        "Drop. It adds +2d6 to an attack from above, and its SOAK is 9 in a flue.",
    ]


def test_a_list_of_attack_pools_changes_no_defense_or_attribute():
    sheet = read(WREN)
    assert (sheet.defenses, sheet.attributes["psi"]) == ({"melee": 11, "ranged": 14}, rated(6))
    assert sheet.attacks[:3] == (
        Attack("Melee", 4, None, Defense.MELEE),
        Attack("Ranged", 3, None, Defense.RANGED),
        Attack("PSI", 5, None, Defense.MENTAL),
    )


def test_gear_with_damage_is_a_weapon_and_the_rest_is_noted():
    sheet = read(WREN)
    assert sheet.attacks[3:] == (
        Attack("flare pistol", None, Damage.of("2d6+1")),
        Attack("diving knife", None, Damage.of("2d6")),
    )
    assert sheet.notes == "A cheerful salvage diver\nGear: flare pistol (2d6+1 heat)\nrope"


@pytest.mark.parametrize("line", ["Gear: medkit (heals 1d6)", "Gear: stim (1d6 healing), rope"])
def test_gear_that_heals_is_no_weapon(line):
    sheet = read(f"Rook\nSTR 4\n{line}")
    assert (sheet.attacks, sheet.notes) == ((), line)


@pytest.mark.parametrize(
    ("value", "defenses"), [("24 (immune)", {"mental": 24}), ("immune", {}), ("(Immune)", {})]
)
def test_an_immune_defense(value, defenses):
    sheet = read(f"Rook\nSTR 4\nMENTAL DEFENSE {value}")
    assert (sheet.immune_defenses, sheet.defenses) == ((Defense.MENTAL,), defenses)
    assert sheet.notes == ""


@pytest.mark.parametrize(
    "lines",
    [
        "Skills swim 3 (2d6), jump 1 (1d6), haggling 1 (1d6)",
        "Skills: swim: 3, jump: 1, haggling",
        "Skills: Swim 3; Jump; Haggling.",
        "Skills\n- swim 3\n- jump\n- haggling",
    ],
)
def test_layouts_of_skills(lines):
    skills = read(f"Rook\nSTR 4\n{lines}").skills
    assert [(name.lower(), rating.score) for name, rating in skills] == [
        ("swim", 3),
        ("jump", 1),
        ("haggling", 1),
    ]


def test_defenses_parted_by_slashes():
    sheet = read("Rook\nMelee 12 / Ranged 16 / Mental 10")
    assert (sheet.defenses, sheet.notes) == ({"melee": 12, "ranged": 16, "mental": 10}, "")


@pytest.mark.parametrize(
    "opening",
    [
        "[sblock=Wren]",
        '[SPOILER="Wren"]\n[b]Wren[/b]',
        "[03/04/2026, 20:15] Dana: Wren",
        "[8:15 PM, 4/3/2026] Dana Reyes: Wren",
    ],
)
def test_a_name_in_markup_or_after_a_sender(opening):
    sheet = read(f"{opening}\nA cheerful diver\nSTR 4")
    assert (sheet.name, sheet.notes) == ("Wren", "A cheerful diver")


def test_a_description_is_no_name():
    assert read("A cheerful diver\nSTR 4").name == ""


@pytest.mark.parametrize(
    "text",
    [
        "Pilot\nAGI 3 (2d6) HEALTH 15 MELEE\nDEFENSE 13\nSkills astro-\ngation 6 (3d6)",
        "Pilot\nAGI 3 (2d6) HEALTH\n15 MELEE DEF-\nENSE 13\nSkills astro\u00ad\ngation 6\n(3d6)",
        "Pilot AGI 3 (2d6) HEALTH 15 MELEE DEFENSE 13 Skills astrogation 6 (3d6)",
    ],
)
def test_lines_that_break_anywhere_or_not_at_all(text):
    sheet = read(text)
    assert (sheet.name, sheet.health, sheet.defenses) == ("Pilot", 15, {"melee": 13})
    assert (sheet.attributes, sheet.skills) == ({"agi": rated(3)}, (("astrogation", rated(6)),))
    assert sheet.notes == ""


@pytest.mark.parametrize("sample", [LURKER, STALKER])
def test_a_whole_stat_block_on_one_line(sample):
    assert numbers(read(sample.replace("\n", " "))) == numbers(read(sample))


@pytest.mark.parametrize("width", range(20, 70, 3))
def test_a_stat_block_in_a_narrow_column(width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in LURKER.splitlines())
    assert numbers(read(wrapped)) == numbers(read(LURKER))


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "samples",
    [
        (STALKER, LURKER, STALKER),
        (ROOK, WREN, LURKER),
        (TALLY, TALLY),
        ("Imp\nHEALTH 9\n", "Ogre\nHEALTH 40\n"),
        (LURKER, "Courier\nAGI 6 (3d6) HEALTH 18 MELEE DEFENSE 12; RANGED\nDEFENSE 16\n"),
        (STALKER, "Courier AGI 6 (3d6) HEALTH 18 MELEE DEFENSE 12; RANGED DEFENSE 16\n"),
    ],
)
def test_several_sheets_are_several_creatures(samples, gap):
    assert read_all(gap.join(samples)) == [read(each) for each in samples]


@pytest.mark.parametrize(
    "lines", ["Secret stats", "Its bite reaches\n\n5. So beware.", "Languages\nOld Tongue"]
)
def test_what_looks_like_markup_or_a_skill_is_kept(lines):
    sheet = read(f"Rook\nSTR 4\nSkills: law 3\n{lines}")
    assert (sheet.notes, len(sheet.skills)) == (lines.replace("\n\n", "\n"), 1)


def words_in(text):
    return set(re.findall(r"[^\W_]+", text.casefold()))


def words_kept(sheet):
    """The words of the notes, and those that say what was read."""
    ratings = (*sheet.attributes.items(), *sheet.skills)
    stats = {
        "grade": sheet.grade,
        "health": sheet.health,
        "soak": sheet.soak,
        "vuln": sheet.vulnerable_to or None,
        "immune": sheet.immune_to or None,
        "initiative": sheet.initiative and f"{sheet.initiative}d6",
        "perception": sheet.perception and f"{sheet.perception}d6",
    }
    said = [
        sheet.name,
        sheet.notes,
        *(each.full_name for each in sheet.attributes),
        *(f"{name} {rating.score} {rating.dice}d6" for name, rating in ratings),
        *(f"{name} {value}" for name, value in stats.items() if value is not None),
        *(f"{each.label} {value} {value * 2 // 7}d6" for each, value in sheet.defenses.items()),
        *(f"{each.label} immune" for each in sheet.immune_defenses),
        *(f"{each.name} {each.dice}d6 {each.damage} damage" for each in sheet.attacks),
    ]
    return words_in(" ".join(said))


HEADINGS = words_in("name stat skill skills totals defense defenses attacks")
BODY = [*"".join([*SAMPLES, LURKER, WREN]).splitlines(), *EXPLOITS]
ODD_WORDS = ["quoll", "Zither", "(yonder)", "<see overleaf>", "77", "5d8", "Ünal:", "狐;"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([line for line in BODY if "sblock" not in line]), max_size=12),
    st.lists(st.tuples(st.integers(0, 99), st.sampled_from([*ODD_WORDS, "\n"])), max_size=4),
    st.sampled_from(["\n", "\n\n", " ", "; ", ", "]),
)
def test_each_word_is_read_or_is_in_the_notes(lines, strays, between):
    words = between.join(lines).split(" ")
    for at, stray in strays:
        words.insert(at % len(words), stray)
    text = "Ash\nREP 2;\n" + " ".join(words)
    kept = set().union(*map(words_kept, read_all(text)))
    assert words_in(text) - HEADINGS <= kept
