"""Limits on memory, which the sanitizers would blur."""
import os
import resource
import subprocess

from conftest import firenet, refusal, start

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
    assert "a sample of" in firenet("table build 8 --compact -o table").stderr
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
