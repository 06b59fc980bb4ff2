import os
import pty
import re
import subprocess
from pathlib import Path

import pytest
from conftest import firenet, firenet_json, refusal


@pytest.mark.parametrize("words, cause", [
    ("", "a command is missing"),
    ("swep", "unknown command 'swep'; did you mean 'sweep'?"),
    ("table", "see 'firenet table --help'"),
    ("sweep --thread 2", "unknown option '--thread'"),
    ("sweep 4 5", "unexpected argument '5'"),
    ("sweep --threads", "--threads"),
    ("sweep 0", "is no shape"),
    ("sweep -1", "is no shape"),
    ("sweep 4x", "is no shape"),
    ("sweep 99999999999999999999", "is no shape"),
    ("sweep 9", "--sample N"),
    ("sweep 2 --walls 5", "no board"),
    ("sweep 3 --answer 9", "no board"),
    ("sweep 5 --walls 3-1", "rises"),
    ("sweep 9 --sample 5 --with-holes --solvers automaton", "narrow side up to 8"),
    ("sweep 10000 --walls 5000000", "--sample N"),
    ("sweep 5 -- ./mine", "firenet judge"),
    ("sweep 4 --input x", "does not combine"),
    ("sweep 4 --sample 5 --walls 2 --density 0.1", "does not combine"),
    ("sweep 7", "--checkpoint FILE; or split it with --shard K/N, or check a part with --sample"),
    ("sweep 8 --checkpoint c", "2^53"),
    ("sweep --threads 0", "from 1 to"),
    ("sweep --threads -1", "not '-1'"),
    ("sweep --sample 18446744073709551616", "--sample must be"),
    ("sweep --seed 1", "--seed needs --sample"),
    ("sweep --solvers naive,dinic", "no solver 'dinic'"),
    ("sweep --solvers naive,", "no solver ''"),
    ("sweep --solvers naive,naive", "named twice"),
    ("sweep 7 --sample 5 --solvers naive", "matching takes any board"),
    ("sweep --shard 2/2", "from 0 to 1"),
    ("sweep --shard 0/0", "N in --shard"),
    ("sweep --format xml", "text, json, csv"),
    ("sweep -o a --checkpoint ./a", "would replace"),
    ("sweep --shard 0/2 -o a0 --checkpoint a{shard}", "would replace"),
    ("sweep -o a{shard}", "needs --shard"),
    ("sweep -o no/such/folder", "cannot write no/such/folder"),
    ("merge", "FILE is missing"),
    ("solve missing.txt", "cannot open missing.txt"),
    ("solve a.txt -o a.txt", "would replace"),
    ("solve --shape 2 --index 16", "from 0 to 15"),
    ("solve --shape 2", "--shape needs --index"),
    ("solve --shape 9 --index 0", "64"),
    ("solve --solver naive --table t", "does not combine"),
    ("census 12", "narrow side up to 11"),
    ("census 11x500", "of memory"),
    ("census 3 --by-walls --density 0.1 --format csv", "one table"),
    ("prove 11", "from 1 to 10"),
    ("gen 10 --answer 30", "narrow side up to 9"),
    ("census 10 --by-walls", "narrow side up to 9"),
    ("census 10x1000", "of memory"),
    ("census 4 --density nan", "from 0 to 1"),
    ("table build 4", "-o FILE"),
    ("table build 4 -o t --solver greedy", "unknown option"),
    ("table build 7 -o t", "512 TiB, and the disk has"),
    ("table build 8 -o -", "--compact"),
    ("table build 6 -o t --format csv", "--compact"),
    ("table build 5x6 -o t --format c", "--compact"),
    ("table build 4 -o t --compact --format npy", "flat tables only"),
    ("gen 7", "--sample"),
    ("gen 4 --sample 3 --unique", "does not combine"),
    ("gen 4 --density 0.2", "needs --sample"),
    ("gen 3x4 --squares", "not square"),
    ("gen 10000 --sample 999999999 -o big", "the disk has"),
    ("judge ./a.out", "after --"),
    ("judge -- no-such-program", "cannot start"),
    ("judge -- /etc/passwd", "Permission denied"),
    ("judge 6 -- cat", "--sample"),
    ("judge --time-limit 0 -- cat", "--time-limit"),
])
def test_bad_usage_gets_one_line_and_leaves_no_file(words, cause):
    assert cause in refusal(words)
    assert not list(Path().iterdir())


def test_a_name_cannot_break_the_line_or_the_terminal():
    assert "a\\nb\\x1b" in refusal("solve", "a\nb\x1b")


def test_numbers_are_decimal():
    assert firenet_json("solve --shape 2 --index 010")["index"] == "10"


def test_a_full_disk_is_an_error():
    assert "No space left" in refusal("solvers -o /dev/full")


def test_solvers_are_listed_with_their_limits():
    solvers = {solver["name"]: solver for solver in firenet_json("solvers")["solvers"]}
    assert not solvers["greedy"]["exact"]
    assert solvers["automaton"]["max_narrow_side"] == 8
    assert set(re.findall(r"^\S+", firenet("solvers").stdout, re.M)) == set(solvers)


def on_a_terminal(words, until, **environment):
    ours, theirs = pty.openpty()
    with subprocess.Popen(["firenet", *words.split()], stdout=theirs, stderr=theirs,
                          env={**os.environ, **environment}) as process:
        os.close(theirs)
        seen = ""
        while until not in seen:
            seen += os.read(ours, 4096).decode()
        process.terminate()
    os.close(ours)
    return seen


def test_colour_needs_a_terminal_and_yields_to_no_color():
    words = "solve --shape 1 --index 0 --show"
    assert "\x1b[" in on_a_terminal(words, "@", NO_COLOR="")
    assert "\x1b[" not in on_a_terminal(words, "@", NO_COLOR="1")
    assert firenet(words).stdout == "1\n@\n\n"


def test_long_work_shows_its_rate_on_a_terminal():
    assert "layouts/s" in on_a_terminal("sweep 6 --solvers matching,bitsliced", " left")


def test_progress_counts_the_mismatches():
    assert re.search(r"% +[\d,]+ mismatches", on_a_terminal("sweep 6 --solvers greedy", " left"))


def test_help_is_a_command_too():
    assert firenet("help table build").stdout == firenet("table build --help").stdout
    assert firenet("help").stdout == firenet("--help").stdout


def test_a_search_shows_its_progress_on_a_terminal():
    assert "searching 5x5" in on_a_terminal("gen 5 --with-holes --answer 13 --limit 1", "left")


def test_an_option_with_one_value_is_refused_if_it_comes_twice():
    assert "--seed takes one value" in refusal("gen 3 --sample 1 --seed 1 --seed 2")
    assert "--format takes one value" in refusal("solvers --format text --format json")
