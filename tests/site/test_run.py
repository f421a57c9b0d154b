"""run.py's virtual environment."""

import os
import subprocess
import sys
import venv

import pytest

import run

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows copies its interpreter")


@pytest.fixture
def environment(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "bin/python")
    return tmp_path


def test_an_interrupted_environment_is_made_again_with_a_linked_python(environment, monkeypatch):
    venv.create(environment)
    assert not run.has_working_environment()
    commands = []
    monkeypatch.setattr(run, "python", lambda *arguments: commands.append(arguments))
    for _ in range(2):
        run.install("app")
    assert run.has_working_environment()
    assert run.PYTHON.is_symlink()
    assert [command[:3] for command in commands] == [("-m", "pip", "install")] * 2


def test_an_environment_whose_python_has_gone_is_not_trusted(environment):
    run.PYTHON.parent.mkdir()
    run.PYTHON.symlink_to(environment / "removed")
    assert not run.has_working_environment()


def test_it_type_checks_for_windows(tmp_path):
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--platform=win32",
        f"--cache-dir={tmp_path}",
        "run.py",
    ]
    done = subprocess.run(command, cwd=run.ROOT, capture_output=True, text=True, check=False)
    assert done.stdout.startswith("Success"), done.stdout
