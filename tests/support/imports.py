"""What each module of the package imports, read from its code."""

import ast
from pathlib import Path

import tableside

PACKAGE = Path(tableside.__file__).parent


def sources(*folders):
    """Each module's text, by its path in the package."""
    paths = (path for folder in folders for path in (PACKAGE / folder).rglob("*.py"))
    return {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in paths}


def imports(source):
    """Every name that a module imports: at the top, in a function, for types only, or as text."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import():
                names |= {each.name for each in node.names}
            case ast.ImportFrom():
                assert not node.level, "A relative import hides its layer."
                names |= {f"{node.module}.{each.name}" for each in node.names}
            case ast.Call(func=ast.Name(id="import_module"), args=[ast.Constant(value=name)]):
                names.add(name)
    return names


def graph(texts):
    """The modules among these that each one imports."""
    modules = {
        f"tableside/{path}".removesuffix(".py").removesuffix("/__init__").replace("/", "."): text
        for path, text in texts.items()
    }

    def home(name):
        return name if name in modules else name.rpartition(".")[0]

    return {name: {*map(home, imports(text))} & modules.keys() for name, text in modules.items()}
