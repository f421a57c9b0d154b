import base64
import html
import json
import quopri
import random
import textwrap
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside import Check, Pool
from tableside.core.text.links import Link, check_keys, parse
from tableside.core.text.pasted import LONGEST_BACKUP, LONGEST_MESSAGE, find_backup, find_link
from tableside.rules.fields import InputError

DATA = Path(__file__).parents[1] / "data"
TYPED = json.loads((DATA / "typed.json").read_text(encoding="utf-8"))
BACKUP = (DATA / "backup-v1.json").read_text(encoding="utf-8").strip()
SITE = "https://example.org/dice/"
CALL = "#call?skill=mining&banes=1"
KNOWN = {"attribute", "points", "edges", "skill", "luck", "dc", "dice", "label", "cap"}
PACKED = base64.urlsafe_b64encode(random.Random(1).randbytes(400)).decode().rstrip("=")
CHARACTER = Link("import", {"data": PACKED})


def wrapped(text, width=76, prefix=""):
    return "\n".join(prefix + text[at : at + width] for at in range(0, len(text), width))


@pytest.mark.parametrize(
    "text",
    [
        "#check?attribute=1&points=25&dice=6,7",
        "check?attribute=1&points=+25&dice=6%2C7",
        "#/Check/?Attribute= 1 &points=25&dice=6,7&dc=",
        "#check?attribute=1&amp;points=25&amp;amp;dice=6,7",
        "#check?attribute&#x3D;1&#038;points&#61;25&amp;#38;dice=6,7&quot;",
        "#check%3Fattribute%3D1%26points%3D25%26dice%3D6%2C7",
        "#check?attribute%3D1%26points%3D25%26dice%3D6%2C7",
        "#check%253Fattribute%253D1%2526points%253D25%2526dice%253D6%252C7",
        "#check?attribute=1&points=25&dice=6%252C7",
        "#check?attribute=3D1&poi=\r\nnts=3D25&dice=3D6,7",
        "#check?attri\u200bbute=1&points=25&dice=6,7%E2%80%8B",
        "#check?attribute=1&points=25&dice=6,7).",
        "#check?attribute=1&points=25&dice=6,7%F0%9F%8E%B2",
        SITE + "#check?attribute=1&points=25&points=25&dice=6,7",
    ],
)
def test_spellings_of_one_link(text):
    assert parse(text) == Link("check", {"attribute": "1", "points": "25", "dice": "6,7"})


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ("attribute=3D6&skill=3D6", {"attribute": "3D6", "skill": "3D6"}),
        ("attribute=3D8", {"attribute": "3D8"}),
        ("attribute=10 (4d6)).", {"attribute": "10 (4d6)"}),
        ("attribute=-", {"attribute": "-"}),
        ("damage=3d6+2+heat&dice=6+7", {"damage": "3d6+2 heat", "dice": "6 7"}),
        ("roll=2d10+1d4+3", {"roll": "2d10+1d4+3"}),
        ("label=3D%20map", {"label": "3D map"}),
        ("label=Run!+🎲", {"label": "Run! 🎲"}),
        ("label=50%25%20off%2520", {"label": "50% off%20"}),
        ("label=Hold%2520on", {"label": "Hold on"}),
        ("data=ab-_.", {"data": "ab-_"}),
        ("cap=5&copy=1&times=2", {"cap": "5", "copy": "1", "times": "2"}),
    ],
)
def test_values_keep_what_belongs_to_them(query, keys):
    assert parse(f"#pool?{query}").keys == keys


def test_an_address_with_no_fragment_names_no_screen():
    assert parse(SITE) == parse("#") == parse("") == Link("", {})


def test_a_plain_link_is_written_plainly():
    assert str(parse(CALL + "&dice=6,7")) == CALL + "&dice=6,7"
    assert str(parse(CALL).only(["banes", "dc"])) == "#call?banes=1"


def rolled(text):
    """The setup and the dice that a link gives."""
    link = parse(text)
    kind = {"check": Check, "pool": Pool}[link.screen]
    check_keys(link, {*kind.model_fields(), "dice"})
    setup = kind(**link.only(kind.model_fields()).keys)
    return setup.read(link.keys["dice"]) if "dice" in link.keys else setup


@pytest.mark.parametrize("case", TYPED["links"], ids=lambda case: case["typed"])
def test_typed_links(case):
    if "names" in case:
        with pytest.raises(InputError, match=f"(?i){case['names']}"):
            rolled(case["typed"])
    else:
        assert rolled(case["typed"]) == rolled(case["same"])


@pytest.mark.parametrize(
    "text",
    [
        "#check?attribute=−1&points=+25&dice=6 7",
        "#check?attribute=%E2%88%921&points=%2B25&dice=6%2C7",
        "#Check?Attribute= -1 &points=２５&dice=6, 7&utm_source=chat&dc=",  # noqa: RUF001
    ],
)
def test_values_as_keyboards_write_them(text):
    assert rolled(text) == Check(attribute=-1, points=25).read([6, 7])


@pytest.mark.parametrize(
    ("typed", "real"),
    [
        ("edge", "edges"),
        ("luc", "luck"),
        ("skills", "skill"),
        ("pionts", "points"),
        ("lavel", "label"),
        ("atribute", "attribute"),
    ],
)
def test_a_near_miss_names_the_real_key(typed, real):
    with pytest.raises(InputError, match=f"“{typed}”.*“{real}”"):
        check_keys(parse(f"#check?{typed}=1"), KNOWN)


@pytest.mark.parametrize("query", ["utm_source=a&utm_source=b", "dcs=1", "ca=1", "edg=1"])
def test_other_unknown_keys_are_ignored(query):
    assert check_keys(parse(f"#check?{query}"), KNOWN) is None


def test_a_known_key_is_no_near_miss():
    assert check_keys(parse("#check?skills=1"), {"skill", "skills"}) is None


def test_a_key_with_two_values_is_refused():
    with pytest.raises(InputError, match="“edges” twice"):
        check_keys(parse("#check?edges=1&Edges=2").only(["edges"]), KNOWN)


@pytest.mark.parametrize("case", TYPED["pasted"], ids=lambda case: case["typed"])
def test_pasted_messages(case):
    assert find_link(case["typed"]) == case["same"]


@pytest.mark.parametrize(
    "message",
    [
        f"#gamenight “{SITE}{CALL}”, then #averyveryveryverylonghashtagindeed",
        f"see https://example.org/wiki/Dice#History and <{SITE}{CALL}>",
        f"[{SITE}#call?skill=min…]({SITE}{CALL})",
        f'<a href="{SITE}{html.escape(CALL)}">roll</a>',
        f"[url={SITE}{CALL}]roll[/url]",
        f"**{CALL}**",
        f"{SITE}{CALL}。次",
        f"{SITE}{CALL}\nThanks",
        f"{SITE}{CALL}\n10:32 Ann: ok",
        f"{SITE}{CALL}\n{SITE}{CALL}",
        f"> > {SITE}#call?skill=mining&\r\n> > banes=1\r\n> > Good luck",
        f"{SITE}#call?skill=3Dmin=\ning&banes=3D1",
        f"https://checker.example/?url={quote(SITE + CALL, safe='')}&data=05",
    ],
)
def test_a_link_inside_a_message(message):
    assert parse(find_link(message)) == parse(CALL)


def test_a_link_typed_with_spaces():
    link = "#pool?attribute=10 (4d6)&label=Hold the door&luck=2"
    assert find_link(f"try {link} now") == link


@pytest.mark.parametrize("message", ["#log", " #/Log. ", f"see {SITE}#log\nThanks"])
def test_a_link_with_no_keys(message):
    assert find_link(message) == "#log"


@pytest.mark.parametrize("message", ["", "good game #dice", "https://example.org/watch?v=1"])
def test_messages_with_no_link(message):
    assert find_link(message) is None


@pytest.mark.parametrize(
    ("message", "named"),
    [("#check?points=2\n5", "“5” on the next line"), (f"{CALL} or #check?dc=9", "2 different")],
)
def test_an_unclear_message_says_why(message, named):
    with pytest.raises(InputError, match=named):
        find_link(message)


@pytest.mark.parametrize("tail", ["", "🎲", "。", "\u200b", "\nThanks", "\n-- \nAnn"])
@pytest.mark.parametrize("prefix", ["", "> "])
def test_a_character_link_wrapped_by_mail(prefix, tail):
    assert parse(find_link(wrapped(f"{SITE}{CHARACTER}", prefix=prefix) + tail)) == CHARACTER


@pytest.mark.parametrize(
    "message",
    [
        BACKUP,
        f"\ufeff{BACKUP}\n-- \nAnn {{the GM}} :-}}",
        f'[02/01, 10:32] {{Ann}}: "here\n```json\n{BACKUP}\n```',
        "Ann wrote:\n" + "".join(f"> {line}\n" for line in BACKUP.splitlines()),
        '{"a": 1} ' + json.dumps(dict(reversed(json.loads(BACKUP).items())), indent=2) + " {}",
    ],
    ids=["alone", "signature", "fence", "quoted", "reordered"],
)
def test_a_backup_inside_a_message(message):
    assert json.loads(find_backup(message)) == json.loads(BACKUP)


def cut(text, width):
    lines = text.split("\n")
    return [line[at : at + width] for line in lines for at in range(0, len(line), width)]


def at_spaces(text, width, *, break_long_words=False):
    options = {"break_long_words": break_long_words, "break_on_hyphens": False}
    return [piece for line in text.split("\n") for piece in textwrap.wrap(line, width, **options)]


@pytest.mark.parametrize("wrap", [cut, at_spaces])
@pytest.mark.parametrize("width", [60, 72, 76, 78])
@pytest.mark.parametrize("line", ["{}\n", "{}\r\n", "> {}\n"])
def test_a_backup_that_mail_has_wrapped_is_joined_again(wrap, width, line):
    message = "".join(line.format(each.rstrip()) for each in wrap(BACKUP, width))
    assert json.loads(find_backup(f"Here:\n{message}-- \nAda")) == json.loads(BACKUP)


def test_a_backup_whose_spaces_cannot_be_told_from_its_breaks_is_refused():
    with pytest.raises(InputError, match="as a file"):
        find_backup("\n".join(at_spaces(BACKUP, 72, break_long_words=True)))


def test_a_backup_that_is_cut_short_is_left_for_its_reader_to_refuse():
    assert find_backup("Here: " + BACKUP[:200]) == BACKUP[:200]


def test_other_text_is_no_backup():
    assert find_backup(f'{{"format": "other"}} {CALL}') is None


@pytest.mark.parametrize(
    ("read", "limit"),
    [(parse, 100_000), (find_link, LONGEST_MESSAGE), (find_backup, LONGEST_BACKUP)],
)
def test_text_past_its_limit_is_refused(read, limit):
    with pytest.raises(InputError, match="at most"):
        read("x" * (limit + 1))


awkward = st.sampled_from(
    [*".,!?)(_~*&=#%+-\"'} ", "%20", "%25", "&amp;", "=3D", "3D", "🎲", "👩\u200d🚀", "é", "Run"]
)
labels = st.lists(awkward | st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=30)
own_links = st.builds(
    lambda screen, pairs: Link(screen, dict(pairs)),
    st.sampled_from(["check", "pool", "call"]),
    st.fixed_dictionaries(
        {"ties": st.sampled_from(["succeed", "fail"])},
        optional={
            "attribute": st.integers(-5, 30).map(str) | st.just("3d6"),
            "damage": st.just("3d6+2"),
            "modifiers": st.sampled_from(["aim", "aim,high-ground,cover"]),
            "label": labels.map("".join).map(str.strip).filter(bool),
            "dice": st.lists(st.sampled_from(["1", "6", "10"]), min_size=1).map(",".join),
        },
    ).flatmap(lambda keys: st.permutations(list(keys.items()))),
)
escapes = st.lists(
    st.sampled_from(
        [
            html.escape,
            lambda text: text.replace("&", "&#38;"),
            lambda text: "#" + quote(text[1:], safe=""),
            lambda text: quote(text, safe="#?&=,;"),
        ]
    ),
    max_size=2,
)
messages = st.sampled_from(
    ["{}", "GM: {}.", "({})", "[roll]({}) 🎲", '"{}"', "<{}>", "_{}_", "{}🎲", "{}\u200b", "{} ok?"]
)


def escaped(link, steps):
    text = str(link)
    for step in steps:
        text = step(text)
    return text


@given(own_links, escapes, messages)
def test_an_escaped_link_in_a_message_keeps_its_keys(link, steps, message):
    text = escaped(link, steps)
    assert parse(text) == link
    assert parse(find_link(message.format(SITE + text))) == link


@given(own_links, messages)
def test_a_link_in_quoted_printable_mail_keeps_its_keys(link, message):
    mail = quopri.encodestring(message.format(f"{SITE}{link} ").encode()).decode()
    assert parse(find_link(mail)) == link


@given(
    own_links,
    escapes,
    messages,
    st.sampled_from([60, 72, 76, 78]),
    st.sampled_from(["", "> ", ">> "]),
    st.sampled_from(["", "\nThanks", "\nsee you", "\n2 of you", "\n\n5", "\n-- \nAnn"]),
)
def test_a_wrapped_link_never_gives_other_keys(link, steps, message, width, prefix, after):
    text = wrapped(message.format(SITE + escaped(link, steps)), width, prefix) + after
    try:
        found = parse(find_link(text))
    except InputError as error:
        assert "next line" in str(error)  # noqa: PT017
    else:
        assert found == link


@given(
    st.lists(awkward | st.sampled_from(["\n", "#check?", SITE, "label=", "\ud800"])).map("".join)
)
def test_any_text_gives_a_fragment_or_nothing_or_a_message(text):
    with suppress(InputError):
        assert (find_link(text) or "#").startswith("#")
