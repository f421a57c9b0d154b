"""What Pyodide's start asks of its installer. No package is ever installed."""

from collections import UserString
from site import getsitepackages

# A snapshot expects Python to hold this object.
from pyodide_js import loadedPackages

# JavaScript calls __str__ on these, which a converted str would not have.
SITE_PACKAGES = UserString(getsitepackages()[0])
DSO_DIR = UserString("/usr/lib")


def init_loaded_packages() -> None:
    pass
