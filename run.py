#!/usr/bin/env python3
"""Sets up a virtual environment in .venv, then runs one job in it. Needs only Python."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
ENGINE_PACKAGES = {
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}


def python(*arguments: str) -> None:
    subprocess.run([PYTHON, *arguments], cwd=ROOT, check=True)


def has_working_environment() -> bool:
    """False after an interrupted creation, or once the Python that it was made from has gone."""
    try:
        return (
            subprocess.run(
                [PYTHON, "-c", "import pip"], capture_output=True, check=False
            ).returncode
            == 0
        )
    except OSError:
        return False


def create_environment() -> None:
    print("Creating .venv", file=sys.stderr)
    # A copy of uv's or mise's Python cannot find its own library, so it is linked.
    venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=True)


def install(requirements: str) -> None:
    """Install a locked set of packages and the project, unless that was done already."""
    if not has_working_environment():
        create_environment()
    listing = ROOT / "requirements" / f"{requirements}.txt"
    inputs = listing.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(inputs).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(f"Installing the {requirements} requirements into .venv", file=sys.stderr)
    python("-m", "pip", "install", "--quiet", "--requirement", str(listing))
    python("-m", "pip", "install", "--quiet", "--no-deps", "--editable", ".")
    stamp.touch()


def apt_install(*packages: str) -> None:
    if not shutil.which("apt-get"):
        sys.exit(f"Install {', '.join(packages)}, then run this again.")
    as_root: list[str] = []
    if sys.platform != "win32" and os.geteuid() != 0:
        as_root = ["sudo"]
    for command in (["update"], ["install", "--yes", *packages]):
        quietly = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*as_root, *quietly, *command], check=True, stdout=subprocess.DEVNULL)


def install_chromium() -> None:
    if shutil.which("chromium"):
        return
    try:
        python("-m", "playwright", "install", "--no-shell", "chromium")
        # The download can lack system libraries, which Debian's package brings along.
        picture = str(ENVIRONMENT / "blank.png")
        python("-m", "playwright", "screenshot", "--channel=chromium", "about:blank", picture)
    except subprocess.CalledProcessError:
        apt_install("chromium", "fonts-roboto-unhinted")


def test(rest: list[str]) -> None:
    install("dev")
    install_chromium()
    if "--engines" in rest:
        install("engines")
        if missing := [
            name for program, name in ENGINE_PACKAGES.items() if not shutil.which(program)
        ]:
            apt_install(*missing)
    python("-m", "ruff", "check")
    python("-m", "ruff", "format", "--check")
    python("-m", "mypy")
    # Random play is seeded, and this fixes the order of sets too.
    os.environ["PYTHONHASHSEED"] = "0"
    # In the folders' own order the slow browser tests come first, and both workers end together.
    python("-m", "pytest", "--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder", *rest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("serve", "build", "test", "bench"))
    parser.add_argument("rest", nargs=argparse.REMAINDER, help="passed on to the job")
    options = parser.parse_args()
    if options.job == "test":
        test(options.rest)
    elif options.job == "bench":
        install("dev")
        install_chromium()
        python("-m", "bench", *options.rest)
    else:
        install("app")
        subprocess.run([PYTHON.with_name("tableside"), options.job, *options.rest], check=True)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tableside needs Python 3.11 or later.")
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
