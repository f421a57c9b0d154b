"""The command works outside the checkout, however it was installed."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tableside.site.build import PAGE


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True, **options
    ).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, so that changes not yet committed are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=PAGE
    ).splitlines():
        if (PAGE / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PAGE / name, folder / name)
    git = (
        "git",
        "-c",
        "user.name=Tests",
        "-c",
        "user.email=tests@example.org",
        "-c",
        "commit.gpgsign=false",
    )
    for step in (["init"], ["add", "."], ["commit", "--message", "Snapshot"]):
        run(*git, *step, cwd=folder)
    return folder


def from_wheel(repository, folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, repository)
    return next(folder.glob("*.whl"))


def from_git(repository, _):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_build_and_serve(source, repository, tmp_path, site):
    environment = tmp_path / "environment"
    venv.create(environment)
    paths = sysconfig.get_paths("venv", vars={"base": environment})
    python = shutil.which("python", path=paths["scripts"])
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        source(repository, tmp_path),
    )
    # The dependencies are borrowed to save a download. This does not bring the checkout along.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert run(python, "-c", "import tableside; print(tableside.__file__)").startswith(
        str(environment)
    )

    command = shutil.which("tableside", path=paths["scripts"])
    built = subprocess.run(
        [command, "build", "out"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert built.stdout == "The site is in out\n"
    assert "Compiling the Python...\n" in built.stderr
    page = (tmp_path / "out/index.html").read_bytes()
    assert page == (site / "index.html").read_bytes()
    with subprocess.Popen(
        [command, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True, cwd=tmp_path
    ) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            assert build_opener(ProxyHandler({})).open(address).read() == page
        finally:
            server.terminate()
