"""Stored work answers only for the code that made it."""
import json
import os
import re
import shutil
from pathlib import Path

import pytest
from conftest import CC, CXX, DATA, ROOT, firenet, refusal, run

SHIFTED = DATA / "v4" / "shifted.c"
JOBS = ["sweep 1x9 --plugin", "survey 1x9 --by mine --plugin", "survey 1x9 --mean mine --plugin",
        "sweep 1x9 --where mine=2 --measure-plugin"]


def plugin(first_lines="", statement="", name="mine.c"):
    source = SHIFTED.read_text().replace("  return answer;", f"  {statement}; return answer;")
    source = source.replace("int firenet", 'extern "C" int firenet') if "cpp" in name else source
    Path(name).write_text(f"{first_lines}\n{source}")
    return name


def is_refused_after(change, job, cause, env=os.environ):
    """Unchanged code resumes and merges. `change` may return another environment."""
    for _ in range(2):
        firenet(f"{job} --checkpoint saved", env=env)
    for k in range(2):
        firenet(f"{job} --shard {k}/2 -o {k}.json", env=env)
    firenet("merge 0.json 1.json")
    env = {**env, **(change() or {})}
    error = refusal(f"{job} --checkpoint saved", env=env)
    run("sh", "-c", f"firenet {job} --shard 1/2 -o 1.json; [ $? != 2 ]", env=env)
    return cause in error and "delete it" in error and cause in refusal("merge 0.json 1.json")


@pytest.mark.parametrize("job", JOBS)
def test_other_values_are_refused(job):
    assert is_refused_after(lambda: {"SHIFT": "1"}, f"{job} {plugin()}", "the behaviour of mine")


@pytest.mark.parametrize("name, header, reads", [
    ("mine.c", "stdio.h", 'fclose(fopen("data", "r"))'),
    ("mine.c", "fcntl.h", 'static int file; if (!file) file = open("data", O_RDONLY)'),
    ("mine.c", "stdio.h", 'fclose(fopen("data", "r+"))'),
    ("mine.c", "fcntl.h", 'static int file; if (!file) file = openat(open(".", 0), "data", 0)'),
    ("mine.cpp", "fstream", 'static std::ifstream file("data")')])
def test_another_data_file_is_refused_though_no_value_shows_it(name, header, reads):
    def change():
        Path("data").write_text("2")

    Path("data").write_text("1")
    job = f"{JOBS[0]} {plugin(f'#include <{header}>', reads, name)}"
    assert is_refused_after(change, job, "the file data of mine")


def test_another_linked_library_is_refused():
    def build(number):
        run(CC, "-shared", "-fPIC", "-xc", "-", "-o", "libhelp.so",
            stdin=f"int help(void) {{ return {number}; }}")

    build(1)
    env = {**os.environ, "CC": f"{CC} -Wl,--no-as-needed -L. -lhelp", "LD_LIBRARY_PATH": "."}
    assert is_refused_after(lambda: build(2), f"{JOBS[0]} {plugin('int help(void);', 'help()')}",
                            "the file libhelp.so of mine", env)


def test_another_compiler_is_refused():
    def upgrade(version=2):
        Path("cxx").write_text(f'#!/bin/sh\nexec {CXX} -DVERSION={version} "$@"\n')
        Path("cxx").chmod(0o755)

    upgrade(1)
    assert is_refused_after(upgrade, f"{JOBS[0]} {plugin(name='mine.cpp')}", "the compiler of mine",
                            {**os.environ, "CXX": "./cxx"})


def test_a_crash_of_code_that_once_finished_is_not_hidden():
    job = f"{JOBS[0]} {plugin(statement='if (answer > 9) abort()')} --checkpoint saved"
    firenet(job)
    assert "SIGABRT" in refusal(job, code=1, env={**os.environ, "SHIFT": "10"})


@pytest.mark.parametrize("shape", ["1x4", "1x17"])
@pytest.mark.parametrize("job", ["sweep", "survey --by shifted"])
def test_a_checkpoint_of_release_4_is_checked_by_what_it_holds(job, shape):
    shutil.copy(DATA / "v4" / f"{job.split()[0]}-{shape}.checkpoint", "saved")
    words = f"{job} {shape} --checkpoint saved --plugin"
    assert "has changed" in refusal(words, SHIFTED, env={**os.environ, "SHIFT": "1"})
    result = firenet(words, SHIFTED)
    assert "resuming" in result.stderr and "another build" not in result.stdout


def test_a_shard_of_version_5_keeps_its_checks():
    def behaviour(path):
        return json.loads(Path(path).read_text())["context"]["checks"]["behaviour of shifted"]

    firenet("sweep 1x9 --shard 1/2 -o 1.json --plugin", SHIFTED)
    assert behaviour("1.json") == behaviour(DATA / "v5" / "plugin-shard-0.json")
    job = "survey --input - --by answer --shard 1/2 -o 1.json"
    firenet(job, stdin="../.X\n.../.XX\n")
    assert "all 2 boards" in firenet("merge 1.json", DATA / "v5" / "input-shard-0.json").stdout


def test_the_recipe_for_a_slurm_array_fails_for_code_that_has_changed():
    recipe = re.search(r"```sh\n(sweep=.*?)```", (ROOT / "docs" / "sweeps.md").read_text(), re.S)[1]
    recipe = re.sub(r"(?m)^(mpirun|srun) .*", "", recipe).replace(
        "7 --solvers automaton,profile-dp", "1x9 --plugin mine.c")
    sbatch = """sbatch() {  # It runs the tasks only if it is told to wait for them.
        [ "$1" = --wait ] && for task in 0 1; do
          SLURM_ARRAY_TASK_ID=$task SLURM_ARRAY_TASK_COUNT=2 sh -c "${@: -1}" 2> log
        done; }\n"""
    plugin()
    assert re.search(r"The shards ran mine.c of \d{4}-.* UTC, with the fingerprint \w{16}(.|\n)*OK",
                     run("bash", "-c", sbatch + recipe).stdout)
    plugin(statement="++answer")
    assert "OK" not in run("bash", "-c", sbatch + recipe, code=2).stdout
