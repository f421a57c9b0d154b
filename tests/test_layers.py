"""The shape of the package: what imports what, what names a game, and what loads when."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest
from mypy import api

import tableside
from tableside.core.games import load
from tableside.core.kinds import kind_named
from tableside.games import GAMES

PACKAGE = Path(tableside.__file__).parent
LAYERS = ("rules", "core", "storage", "ui", "games", "browser")
BROWSER_ONLY = ("pyscript", "pyodide", "js")
# Each game's folder, in `rules` and in `games`, by the game's key.
FOLDERS = {game.key: game.parts.split(".")[1] for game in GAMES.all}
GAME_WORDS = re.compile(
    r"(?i:colonist|woin|adventurer|stress|panic|inspiration|\bluc\b|\bsoak\b|\bpool\b)"
    r"""|\bHEALTH\b|["'#]check\b"""
)
REFERENCE = re.compile(rf"(?:{'|'.join(LAYERS)})(?:\.\w+)+:\w+")


def sources(*folders):
    """Each module's text, by its path in the package."""
    paths = (path for folder in folders for path in (PACKAGE / folder).rglob("*.py"))
    return {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in paths}


def references(source):
    strings = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return {each for each in strings if isinstance(each, str) and REFERENCE.fullmatch(each)}


def imports(source):
    """Every name that a module imports, in any spelling, or loads by reference."""
    names = {f"tableside.{each.partition(':')[0]}" for each in references(source)}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {each.name for each in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "A relative import hides its layer."
            names |= {f"{node.module}.{each.name}" for each in node.names}
    return names


def within(names, packages):
    return sorted(name for name in names if f"{name}.".startswith((*(f"{p}." for p in packages),)))


@pytest.mark.parametrize(
    "line",
    [
        "import tableside.ui",
        "import os, tableside.ui.bar as bar",
        "from tableside import ui",
        "from tableside.ui.bar import game_bar",
        "def later():\n    import tableside.ui.bar",
        "load('ui.bar:game_bar')",
    ],
)
def test_every_spelling_of_an_import_is_seen(line):
    assert within(imports(line), ["tableside.ui"])


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    later = [f"tableside.{each}" for each in (*LAYERS[LAYERS.index(layer) + 1 :], "site")]
    forbidden = later if layer == "browser" else [*later, *BROWSER_ONLY]
    found = {path: within(imports(text), forbidden) for path, text in sources(layer).items()}
    assert found
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize("folder", FOLDERS.values())
def test_no_game_imports_another(folder):
    others = [
        f"tableside.{layer}.{other}"
        for layer in ("rules", "games")
        for other in FOLDERS.values()
        if other != folder
    ]
    own = sources(f"rules/{folder}", f"games/{folder}")
    assert own
    assert [path for path, text in own.items() if within(imports(text), others)] == []


def test_only_the_migrations_and_the_exports_name_a_game():
    shared = {
        path: text for path, text in sources(".").items() if not path.startswith(("rules", "games"))
    }
    naming = {path for path, text in shared.items() if GAME_WORDS.search(text)}
    assert naming == {"__init__.py", "storage/migrations.py"}


def test_every_reference_to_code_resolves():
    written = {each for text in sources(*LAYERS).values() for each in references(text)}
    indexed = {*GAMES.kinds.values(), *GAMES.records.values()}
    for game in GAMES.all:
        indexed |= {game.parts, *game.pages.values()}
    assert indexed <= written
    assert all(load(each) is not None for each in written)


def test_no_load_has_a_reference_that_the_last_test_would_miss():
    for path, text in sources(*LAYERS).items():
        for node in ast.walk(ast.parse(text)):
            match node:
                case ast.Call(func=ast.Name(id="load"), args=[ast.Constant(value=reference)]):
                    assert REFERENCE.fullmatch(str(reference)), path


def test_the_indexes_give_each_kind_its_own_name():
    assert [name for name in GAMES.kinds if kind_named(GAMES, name).name != name] == []
    assert [name for name in GAMES.records if name != GAMES.record_type(name).KIND] == []


FIRST_ROLL = """
import sys
from tableside.core import arrival, forms, rolls
from tableside.core.dispatch import perform
from tableside.core.state import App
from tableside.games import GAMES
from tableside.ui.screens import render

app = arrival.opened(App(GAMES, GAMES.all[0]), sys.argv[1])
render(app)
render(perform(app, rolls.roll(forms.on_screen(app).id)))
print(*sys.modules)
"""


@pytest.mark.parametrize(("key", "folder"), FOLDERS.items())
def test_a_first_roll_loads_nothing_of_another_game(key, folder):
    command = [sys.executable, "-c", FIRST_ROLL, f"#{key}"]
    run = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True, check=True)
    loaded = run.stdout.split()
    assert f"tableside.rules.{folder}" in loaded
    for other in set(FOLDERS.values()) - {folder}:
        index = f"tableside.games.{other}"
        assert within(loaded, [f"tableside.rules.{other}", index]) == [index]


SOUND = [
    "from tableside.core import forms, rolls",
    "from tableside.ui.controls import button",
    "button(rolls.undo('id'), 'Undo')",
    "forms.change('seat', 'edges')",
]
MISTAKES = [
    "rolls.undoo('id')",
    "rolls.undo()",
    "rolls.undo(1)",
    "rolls.undo(kye='id')",
    "forms.change('seat')",
    "button('core.rolls.undo id', 'Undo')",
    "button(rolls.undo, 'Undo')",
]


def test_a_misspelt_command_or_argument_fails_mypy(tmp_path, monkeypatch):
    path = tmp_path / "controls.py"
    path.write_text("\n".join([*SOUND, *MISTAKES]), "utf-8")
    monkeypatch.chdir(Path(__file__).parents[1])
    report, *_ = api.run([str(path)])
    refused = {int(line) for line in re.findall(r"controls\.py:(\d+): error", report)}
    assert refused == {len(SOUND) + 1 + at for at in range(len(MISTAKES))}, report
