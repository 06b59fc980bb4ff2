"""Limits on memory and threads, and other tests that the sanitizers would blur or slow."""
import os
import re
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import CC, ROOT, firenet, firenet_json, refusal, results, run, start, wait_until

MIB = 2**20


def peak_bytes(words):
    """Never less than this process's own peak, which a child inherits."""
    with start(words) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss * 1024


def test_a_sweep_takes_little_memory_whatever_its_size():
    assert peak_bytes("sweep 6 --shard 5/256 --threads 2") < 100 * MIB


def test_a_table_is_built_and_checked_in_less_memory_than_it_takes():
    assert peak_bytes("table build 5x6 -o table --threads 2") < 200 * MIB
    assert firenet("table lookup table 0", 2**30 - 1).stdout == "5\n0\n"
    os.remove("table")


def test_one_small_file_answers_all_of_8x8():
    assert "proved for all 2^64 layouts" in firenet("table build 8 --compact -o table").stderr
    assert os.path.getsize("table") < 30e6
    assert firenet("table lookup table 0", 0xAA55AA55AA55AA55, 2**64 - 1).stdout == "8\n32\n0\n"


def test_a_large_board_takes_at_most_40_bytes_a_cell():
    firenet("gen 2000 --sample 1 --density 0.1 -o board")
    assert peak_bytes("solve board") < 40 * 2000**2


def test_no_memory_is_taken_on_the_word_of_a_header():
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (50 * MIB, 50 * MIB))
    assert "ends after 1 of" in refusal("solve", stdin="10000\n" + "." * 10000, preexec_fn=limit)


def test_an_endless_input_is_refused():
    with subprocess.Popen(["yes", "." * 64 + "/" + "." * 64], stdout=subprocess.PIPE) as endless:
        result = subprocess.run(["firenet", "sweep", "--input", "-"], stdin=endless.stdout,
                                capture_output=True, text=True)
        endless.kill()
    assert result.returncode == 2 and "--limit" in result.stderr


def test_a_thread_that_cannot_start_is_an_error():
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (500 * MIB, 500 * MIB))
    assert "--threads 1" in refusal("sweep 4 --threads 1000", preexec_fn=limit)
    assert "OK" in firenet("sweep 4 --threads 1", preexec_fn=limit).stdout


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="no rsvg-convert")
def test_the_largest_picture_opens():
    firenet("gen 1000 --sample 1 --density 0.4 -o board")
    firenet("solve board --format svg -o board.svg")
    run("rsvg-convert", "--width=200", "board.svg", "-o", "board.png")
    assert os.path.getsize("board.png") > 10000


def test_ctrl_c_leaves_nothing_where_files_cannot_be_nameless():
    """As on NFS."""
    Path("nfs.c").write_text("""#define _GNU_SOURCE
        #include <fcntl.h>
        int open(const char* path, int flags, ...) {
          return (flags & O_TMPFILE) == O_TMPFILE ? -1 : openat(AT_FDCWD, path, flags, 0666);
        }""")
    run(CC, "-shared", "-fPIC", "-U_FORTIFY_SOURCE", "nfs.c", "-o", "nfs.so")
    with subprocess.Popen("firenet sweep 6x6 -o report".split(), stderr=subprocess.DEVNULL,
                          env={**os.environ, "LD_PRELOAD": "./nfs.so"}) as process:
        wait_until(lambda: list(Path().glob("report.*.tmp")))
        process.send_signal(signal.SIGINT)
    assert process.returncode == -signal.SIGINT and not list(Path().glob("report*"))


@pytest.mark.skipif(not shutil.which("mpirun"), reason="no Open MPI")
def test_a_sweep_with_a_wrong_solver_finishes_under_mpirun():
    allow = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
    words = "sweep 4x5 --solvers greedy"
    switch = re.search(r"--mca \S+ 0" if "MPI) 4" in run("mpirun", "--version").stdout else
                       r"--runtime-options \S+false", (ROOT / "docs" / "sweeps.md").read_text())[0]
    # The last shard starts only after the first has failed.
    Path("late").write_text("""
        [ $OMPI_COMM_WORLD_RANK != 2 ] || { until [ -e failed-0 ]; do sleep 0.1; done; sleep 2; }
        firenet "$@" || { touch failed-$OMPI_COMM_WORLD_RANK; exit 1; }""")
    subprocess.run(f"mpirun -n 3 --host localhost:3 --bind-to none {switch} sh late {words} "
                   "--shard auto -o part-{shard}.json".split(), env={**os.environ, **allow})
    assert len(list(Path().glob("failed-*"))) == 3
    merged = firenet_json("merge", *Path().glob("part-*.json"), code=1)
    assert results(merged) == results(firenet_json(words, code=1))


@pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("setpriv"), reason="needs root")
def test_a_replaced_file_is_open_to_no_more_people():
    def access_after(*prefix):
        Path("marks").write_text("old")
        os.chown("marks", 12345, 23456)
        os.chmod("marks", 0o660)
        run(*prefix, "firenet", "gen", "1", "-o", "marks")
        status = os.stat("marks")
        return status.st_uid, status.st_gid, status.st_mode & 0o777

    assert access_after() == (12345, 23456, 0o660)
    assert access_after("setpriv", "--bounding-set=-chown") == (0, os.getegid(), 0o600)


def test_a_full_disk_leaves_no_part_of_a_set_of_tests():
    assert "cannot write" in refusal(
        "gen 5,50 --sample 3 --problem poj2226 --tests out",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)))
    assert os.listdir("out") == []


def test_a_census_whose_states_cannot_fit_is_refused_before_it_finds_them():
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (2000 * MIB, 2000 * MIB))
    assert "needs over 2.80 GiB" in refusal("census 6x14 --measure guards", preexec_fn=limit)
