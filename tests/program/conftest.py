"""What the tests of the program share. CTest sets FIRENET_BUILD to the build folder."""
import json
import os
import re
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"
BUILD = Path(os.environ.get("FIRENET_BUILD", ROOT / "build" / "release"))
CC = os.environ.get("CC", "cc")
CXX = os.environ.get("CXX", "c++")

os.environ["PATH"] = f"{BUILD / 'bin'}:{os.environ['PATH']}"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*command, code=0, stdin="", **options):
    result = subprocess.run([str(word) for word in command], input=stdin, capture_output=True,
                            text=True, errors="replace", timeout=500, **options)
    assert result.returncode == code, result.stdout + result.stderr
    return result


def firenet(words, *more, **options):
    return run("firenet", *words.split(), *more, **options)


def firenet_json(words, *more, **options):
    words = [*words.split(), *more]
    end = words.index("--") if "--" in words else len(words)
    words[end:end] = ["--format", "json"]
    return json.loads(run("firenet", *words, **options).stdout)


def refusal(words, *more, code=2, **options):
    """The one line with which a command is refused."""
    result = firenet(words, *more, code=code, **options)
    assert result.stdout == ""
    assert result.stderr.count("\n") == 1, result.stderr
    return result.stderr


def start(words, *more):
    return subprocess.Popen(["firenet", *words.split(), *map(str, more)], text=True,
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def results(report):
    """All of a report that must not depend on how it was made."""
    for space in report["spaces"]:
        for solver in space["solvers"]:
            del solver["seconds"]
    return {key: value for key, value in report.items() if key not in ("context", "checksum")}


def saved_layouts():
    if not Path("saved").exists():
        return -1
    return json.loads(Path("saved").read_text().split("\n", 1)[1])["spaces"][0]["layouts"]


def dead_links(pages):
    return [f"{page.name}: {link}" for page in pages
            for link in re.findall(r"(?<!\[)\]\((?!http)([^)#]+)", page.read_text())
            if not (page.parent / link).exists()]
