"""The library reaches a phone in several archives. This adds one to the running interpreter."""

import sys


def attach(archive: str) -> None:
    sys.path.insert(0, archive)
    # A package such as encodings has modules in more than one archive.
    for name, module in list(sys.modules.items()):
        if isinstance(path := getattr(module, "__dict__", {}).get("__path__"), list):
            path.append(f"{archive}/{name.replace('.', '/')}")
