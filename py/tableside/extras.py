"""The second archive: modules that few screens need, added to a running interpreter."""

import sys

# Importing one of these before `attach` fails, so shipped code imports them inside a function.
PACKAGES = ("segno",)


def attach(archive: str) -> None:
    sys.path.append(archive)
    # A package such as urllib has modules in both archives.
    for name, module in list(sys.modules.items()):
        if isinstance(path := getattr(module, "__path__", None), list):
            path.append(f"{archive}/{name.replace('.', '/')}")
