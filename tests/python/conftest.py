"""What the tests of the module share. CTest sets FIRENET_BUILD to the build folder."""
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FIRENET_BUILD", ROOT / "build" / "release"))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*command, **options):
    return subprocess.run([str(word) for word in command], capture_output=True, text=True,
                          timeout=1500, **options)


def program(*words):
    return run(BUILD / "bin" / "firenet", *words)


def output_of_script(text, **options):
    """In an interpreter of its own, which must end well and in silence."""
    result = run(sys.executable, "-c", textwrap.dedent(text), **options)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout
