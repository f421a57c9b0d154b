"""The shape of the package: what imports what, what names a game, and what loads when."""

import re
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest
from mypy import api

from tableside.games import GAMES
from tests.support.imports import PACKAGE, graph, imports, sources

LAYERS = ("rules", "core", "storage", "ui", "games", "browser")
BROWSER_ONLY = ("pyscript", "pyodide", "js")
# Each game's folder, in `rules` and in `games`, by the game's key.
FOLDERS = {game.key: type(game.plugin).__module__.split(".")[2] for game in GAMES.all}
GAME_WORDS = re.compile(
    r"(?i:colonist|woin|adventurer|stress|panic|inspiration|\bluc\b|\bsoak\b|\bpool\b)"
    r"""|\bHEALTH\b|["'#]check\b"""
)


def within(names, packages):
    return sorted(name for name in names if f"{name}.".startswith((*(f"{p}." for p in packages),)))


@pytest.mark.parametrize(
    "line",
    [
        "import tableside.ui",
        "import os, tableside.ui.rolls.bar as bar",
        "from tableside import ui",
        "from tableside.ui.rolls.bar import game_bar",
        "def later():\n    import tableside.ui.rolls.bar",
        "import_module('tableside.ui.rolls.bar')",
        "if TYPE_CHECKING:\n    from tableside import ui",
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
    outside = {each for each in naming if not each.startswith("storage/migrations/")}
    assert outside == {"__init__.py"}


def circle_in(texts):
    try:
        TopologicalSorter(graph(texts)).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_no_import_leads_in_a_circle():
    texts = sources(*LAYERS) | {path.name: path.read_text("utf-8") for path in PACKAGE.glob("*.py")}
    assert len(texts) > len(LAYERS)
    assert circle_in(texts) == []


def test_a_circle_through_a_function_is_found():
    texts = {"a.py": "from tableside.b import x", "b.py": "def f():\n    from tableside import a"}
    assert set(circle_in(texts)) == {"tableside.a", "tableside.b"}


def test_code_is_loaded_by_its_name_in_two_places_only():
    """Controls name their actions, and the package's exports load only the game asked for."""
    texts = sources(*LAYERS) | {"__init__.py": (PACKAGE / "__init__.py").read_text("utf-8")}
    loading = {path for path, text in texts.items() if "import_module(" in text}
    assert loading == {"__init__.py", "core/play/actions.py"}


def test_no_two_games_have_a_kind_or_a_record_of_one_name():
    kinds = {(name, kind) for game in GAMES.all for name, kind in game.plugin.kinds.items()}
    records = [each.KIND for game in GAMES.all for each in game.record_types]
    assert len(kinds) == len(dict(kinds))
    assert len(records) == len(set(records))
    assert [game.plugin.main_kind.name for game in GAMES.all] == [game.key for game in GAMES.all]


FIRST_ROLL = """
import sys
from tableside.core.play import arrival, forms, rolling
from tableside.core.play.dispatch import perform
from tableside.core.model.state import App
from tableside.games import GAMES
from tableside.ui.screens import render

app = arrival.opened(App(GAMES, GAMES.all[0]), sys.argv[1])
render(app)
render(perform(app, rolling.roll(forms.on_screen(app).id)))
print(*sys.modules)
"""


@pytest.mark.parametrize(("key", "folder"), FOLDERS.items())
def test_a_first_roll_loads_nothing_of_another_game(key, folder):
    command = [sys.executable, "-c", FIRST_ROLL, f"#{key}"]
    run = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True, check=True)
    loaded = run.stdout.split()
    assert f"tableside.rules.{folder}" in loaded
    for other in set(FOLDERS.values()) - {folder}:
        assert within(loaded, [f"tableside.rules.{other}", f"tableside.games.{other}"]) == []


SOUND = [
    "from tableside.core.play import forms, rolling",
    "from tableside.ui.drawing.controls import button",
    "button(rolling.undo('id'), 'Undo')",
    "forms.change('seat', 'edges')",
]
MISTAKES = [
    "rolling.undoo('id')",
    "rolling.undo()",
    "rolling.undo(1)",
    "rolling.undo(kye='id')",
    "forms.change('seat')",
    "button('core.play.rolling.undo id', 'Undo')",
    "button(rolling.undo, 'Undo')",
]


def test_a_misspelt_command_or_argument_fails_mypy(tmp_path, monkeypatch):
    path = tmp_path / "controls.py"
    path.write_text("\n".join([*SOUND, *MISTAKES]), "utf-8")
    monkeypatch.chdir(Path(__file__).parents[1])
    report, *_ = api.run([str(path)])
    refused = {int(line) for line in re.findall(r"controls\.py:(\d+): error", report)}
    assert refused == {len(SOUND) + 1 + at for at in range(len(MISTAKES))}, report
