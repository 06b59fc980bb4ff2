import csv
import json
import os
import re
import shutil
import signal
from pathlib import Path

import pytest
from conftest import (BUILD, DATA, firenet, firenet_json, refusal, results, run, saved_layouts,
                      start, wait_until)

FLAWED = "sweep 3 --solvers running-sum,matching"


def shards(words, count):
    for k in range(count):
        process = start(f"{words} --shard {k}/{count} -o part-{{shard}}.json")
        process.communicate()
        assert process.returncode in (0, 1)
    return [f"part-{k}.json" for k in range(count)]


def test_the_default_sweep_equals_the_reference():
    report = firenet_json("sweep")
    found = {f"{space['rows']},{space['cols']},{answer},{count}"
             for space in report["spaces"] for answer, count in enumerate(space["answers"])}
    assert found <= set((DATA / "census.csv").read_text().split())
    assert report["ok"] and sum(space["layouts"] for space in report["spaces"]) == 74954
    assert all(space["complete"] and len(space["solvers"]) >= 6 for space in report["spaces"])


def test_the_published_program_is_caught():
    report = firenet_json("sweep 4 --solvers running-sum,matching", code=1)
    wrong, right = report["spaces"][0]["solvers"]
    assert (wrong["mismatches"], right["mismatches"]) == (39337, 0)
    assert wrong["counterexamples"][0] == {"index": "1", "expected": 4, "actual": 5,
                                           "board": ["X...", "....", "....", "...."]}
    assert "X../.../... (index 1): the answer is 3, not 4" in firenet(FLAWED, code=1).stdout


def test_it_says_which_solvers_it_added_or_left_out():
    assert "added automaton" in firenet("sweep 2 --solvers bitsliced").stderr
    assert "added bitsliced" in firenet("sweep 3 --solvers greedy,running-sum", code=1).stderr
    assert firenet("sweep 3x9 --shard 0/10000").stderr.count("note: left out naive") == 1


def test_a_sample_is_labelled_in_every_format():
    words = "sweep 7 --sample 1000 --seed 5"
    assert "a sample of 1,000 layouts (seed 5)" in firenet(words).stdout
    report = firenet_json(words)
    assert report["sample"] == {"size": 1000, "seed": "5"} and not report["spaces"][0]["complete"]
    rows = list(csv.DictReader(firenet(words + " --format csv").stdout.splitlines()))
    assert {(row["complete"], row["sample"]) for row in rows} == {("false", "1000")}


@pytest.mark.parametrize("words", [
    FLAWED + " --up-to", "sweep 6 --solvers greedy --sample 999",
    "sweep 3 --with-holes --unique --solvers greedy", "sweep 9 --walls 0-2 --solvers greedy",
    "sweep 20x70 --sample 30 --density 0-0.6 --hole-density 0.2 --solvers greedy"])
def test_uneven_and_empty_shards_merge_to_the_single_run(words):
    parts = shards(words, 7)
    merged = firenet_json("merge", *reversed(parts), code=1)
    assert len(merged["context"]["shards"]) == 7
    assert results(merged) == results(firenet_json(words, code=1))
    assert not any(space["complete"] for space in json.loads(Path(parts[6]).read_text())["spaces"])


@pytest.mark.parametrize("form, start", [("md", "| rows"), ("tex", "\\begin{tabular}")])
def test_merged_shards_come_in_the_formats_for_papers(form, start):
    assert start in firenet(f"merge --format {form}", *shards("sweep 2", 2)).stdout


def test_merge_refuses_all_but_the_shards_of_one_job():
    parts = shards(FLAWED, 4)
    firenet("sweep 3 --shard 3/4 -o foreign.json")
    firenet(FLAWED + " --shard 1/2 -o half.json", code=1)
    firenet(FLAWED + " --format json -o whole.json", code=1)
    text = Path(parts[3]).read_text()
    Path("cut.json").write_text(text[:-20])
    Path("edited.json").write_text(text.replace('"layouts": 128', '"layouts": 127'))
    Path("escapes.json").write_text(text.replace("matching", "\\u001b[2J"))
    Path("newer.json").write_text(text.replace('"version": 5', '"version": 99'))
    Path("moved.json").write_text(Path(parts[0]).read_text().replace('"index": 0', '"index": 3'))
    Path("bare.json").write_text(text.replace('"checksum"', '"other"'))
    assert "missing 3 of 4 shards: 0-1, 3" in refusal("merge", parts[2])
    for other, cause in [(parts[0], "overlap"), ("foreign.json", "another job"),
                         ("half.json", "half.json"), ("whole.json", "overlaps"),
                         ("cut.json", "damaged"), ("edited.json", "damaged"),
                         ("escapes.json", "no proper name"), ("newer.json", "upgrade"),
                         ("moved.json", "checksum is wrong"), ("bare.json", "checksum is missing")]:
        assert cause in refusal("merge", *parts[:3], other)


@pytest.mark.parametrize("variables, shard", [
    ("OMPI_COMM_WORLD_RANK=1 OMPI_COMM_WORLD_SIZE=3", (1, 3)),
    ("PMI_RANK=2 PMI_SIZE=4 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1", (2, 4)),
    ("SLURM_PROCID=3 SLURM_STEP_NUM_TASKS=5", (3, 5)),
    ("SLURM_ARRAY_TASK_ID=14 SLURM_ARRAY_TASK_MIN=10 SLURM_ARRAY_TASK_MAX=16 "
     "SLURM_ARRAY_TASK_STEP=2 SLURM_ARRAY_TASK_COUNT=4 SLURM_PROCID=0", (2, 4)),
    ("SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_COUNT=2 PMI_RANK=1 PMI_SIZE=3", (4, 6)),
    ("SLURM_ARRAY_TASK_ID=7 SLURM_ARRAY_TASK_MIN=0 SLURM_ARRAY_TASK_MAX=7 "
     "SLURM_ARRAY_TASK_COUNT=2", None),
    ("SLURM_PROCID=0 SLURM_NTASKS=8", None),
    ("SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_COUNT=4 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=2 "
     "SLURM_STEP_TASKS_PER_NODE=2 SLURM_TASKS_PER_NODE=1 PMI_RANK=0 PMI_SIZE=2", (1, 4)),
    ("SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_COUNT=4 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=2 "
     "SLURM_STEP_TASKS_PER_NODE=2 SLURM_TASKS_PER_NODE=2", (2, 8)),
])
def test_shard_auto_takes_its_place_from_the_launcher(variables, shard):
    env = {"PATH": os.environ["PATH"], **dict(pair.split("=") for pair in variables.split())}
    if shard is None:
        assert "--shard" in refusal("sweep 2 --shard auto", env=env)
        return
    assert "{shard}" in refusal("sweep 2 --shard auto -o same.json", env=env)
    firenet("sweep 2 --shard auto -o {shard}.json --checkpoint {shard}.saved", env=env)
    report = json.loads(Path(f"{shard[0]}.json").read_text())
    assert (report["shard"]["index"], report["shard"]["count"]) == shard
    assert Path(f"{shard[0]}.saved").exists()


@pytest.mark.parametrize("step, shard", [("batch", "1/4"), ("0", "2/8")])
def test_the_title_of_slurmstepd_tells_a_step_from_its_inherited_variables(step, shard):
    Path("task").write_text("SLURM_TASK_PID=$$ exec firenet sweep 2 --shard auto --format text")
    env = {"PATH": os.environ["PATH"], "SLURM_ARRAY_TASK_ID": "1", "SLURM_ARRAY_TASK_COUNT": "4",
           "SLURM_PROCID": "0", "SLURM_STEP_NUM_TASKS": "2"}
    assert f"shard {shard}" in run(f"slurmstepd: [4.{step}]", "-c", "sh task; exit $?",
                                   executable="/bin/sh", env=env).stdout


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_sweep_resumes_to_the_unbroken_result(stop):
    words = "sweep 3x4 --with-holes --solvers matching,push-relabel --threads 1"
    with start(words + " --checkpoint saved") as process:
        wait_until(lambda: saved_layouts() >= 0)
        process.send_signal(stop)
        assert process.wait() == -stop
    assert saved_layouts() < 3**12
    assert results(firenet_json(words + " --checkpoint saved")) == results(firenet_json(words))


def test_progress_is_saved_while_a_sweep_runs():
    with start("sweep 6 --solvers matching,bitsliced --checkpoint saved") as process:
        wait_until(lambda: saved_layouts() > 0)
        process.kill()
    before = saved_layouts()
    with start("sweep 6 --solvers matching,bitsliced --checkpoint saved") as process:
        assert f"resuming after {before:,} of" in process.stderr.readline()
        process.kill()


def test_a_foreign_or_damaged_checkpoint_is_refused_and_kept():
    firenet("sweep 3 --checkpoint saved")
    good = Path("saved").read_text()
    for text, words, cause in [
            (good, "sweep 2", "another job"), (good, "sweep 3 --shard 0/2", "another job"),
            (good, "sweep 3 --solvers naive,matching", "another job"),
            (good, "sweep 3 --sample 512", "another job"), (good[:-9], "sweep 3", "damaged"),
            (good.replace("512", "511"), "sweep 3", "damaged"), ("notes", "sweep 3", "no firenet"),
            (good.replace("checkpoint 1", "checkpoint 2"), "sweep 3", "newer")]:
        Path("saved").write_text(text)
        assert cause in refusal(words + " --checkpoint saved")
        assert Path("saved").read_text() == text


def test_version_1_reports_and_checkpoints_still_open():
    merged = firenet_json("merge", *sorted((DATA / "v1").glob("shard-*.json")), code=1)
    assert results(merged) == results(firenet_json(FLAWED, code=1))
    shutil.copy(DATA / "v1" / "sweep.checkpoint", "saved")
    assert 0 < saved_layouts() < 300000
    words = "sweep 5 --solvers greedy,bitsliced --sample 300000 --seed 7"
    assert (results(firenet_json(words + " --checkpoint saved", code=1))
            == results(firenet_json(words, code=1)))


@pytest.mark.skipif(BUILD.name == "debug", reason="3x9 takes minutes under the sanitizers")
def test_release_1_jobs_with_default_solvers_go_on_under_the_same_command():
    whole = firenet_json("sweep 3x9")["spaces"][0]["answers"]
    shutil.copy(DATA / "release-1" / "default.checkpoint", "saved")
    for _ in range(2):
        assert firenet_json("sweep 3x9 --checkpoint saved")["spaces"][0]["answers"] == whole
    firenet("sweep 3x9 --shard 1/2 -o new.json")
    merged = firenet_json("merge new.json", DATA / "release-1" / "default-shard-0.json")
    assert merged["spaces"][0]["answers"] == whole


def test_a_bare_sweep_fits_a_screen():
    result = firenet("sweep")
    lines = (result.stdout + result.stderr).splitlines()
    assert len(lines) <= 24 and max(map(len, lines)) <= 80


@pytest.mark.parametrize("words, boards", [
    ("4 --sample 9 --density 0.5", 9), ("8 --walls 0-2", 2081), ("12 --walls 1", 144),
    ("2x4 --with-holes", 6561), ("9 --sample 5", 5), ("3 --unique", 102), ("100 --limit 3", 3),
    ("4 --answer 7", 296)])
def test_every_kind_of_space_is_reported_in_the_newest_version(words, boards):
    report = firenet_json(f"sweep {words}")
    space, = report["spaces"]
    assert (report["version"], space["layouts"], sum(space["answers"])) == (5, boards, boards)
    assert len(space["solvers"]) >= (3 if space["rows"] <= 12 else 2)


def test_a_shrunk_board_can_be_pasted_into_solve():
    words = "sweep 40 --sample 50 --hole-density 0.3 --solvers greedy,matching"
    shrunk = firenet_json(words, code=1)["spaces"][0]["solvers"][0]["shrunk"]
    assert len("".join(shrunk["board"])) <= 16
    text = firenet(words, code=1).stdout
    shown = re.findall(r"([.Xo/]+)(?: \(index \d+\))?: the answer is (\d+)", text)
    assert "Shrunk from a board of 40x40" in text
    assert [board for board, _ in shown] == ["/".join(shrunk["board"])]
    for board, answer in shown:
        assert firenet("solve", stdin=board).stdout == answer + "\n"


def test_files_are_swept_by_shape_and_are_part_of_the_job():
    firenet("gen 2 --up-to --with-holes -o a.in")
    firenet("gen 70 --sample 2 -o b.in")
    words = "sweep --input a.in --input b.in --hole o --checkpoint saved"
    assert [space["layouts"] for space in firenet_json(words)["spaces"]] == [3, 9, 9, 81, 2]
    firenet("gen 70 --sample 2 --seed 1 -o b.in")
    assert "another job" in refusal(words)


def test_the_answers_of_huge_boards_are_stored_by_key():
    firenet("sweep 2100 --sample 2 --density 1 --shard 0/1 -o part.json")
    assert firenet_json("merge part.json")["spaces"][0]["answers"] == {"0": 2}


def test_version_2_reports_and_checkpoints_still_open():
    words = "sweep 3x30 --sample 40 --density 0-0.6 --hole-density 0.2 --solvers greedy,matching"
    whole = results(firenet_json(words, code=1))
    assert results(firenet_json("merge", *(DATA / "v2").glob("shard-*.json"), code=1)) == whole
    shutil.copy(DATA / "v2" / "sweep.checkpoint", "saved")
    assert results(firenet_json(words + " --checkpoint saved", code=1)) == whole


def test_a_resumed_job_keeps_the_solvers_of_its_checkpoint():
    words = "sweep 5x6 --sample 100 --checkpoint saved"
    for solvers in ["automaton,bitsliced", "matching,profile-dp"]:
        Path("saved").unlink(missing_ok=True)
        firenet(f"{words} --solvers {solvers}")
        result = firenet(words + " --format json")
        assert f"solvers of the checkpoint: {solvers.replace(',', ', ')}" in result.stderr
        names = [solver["name"] for solver in json.loads(result.stdout)["spaces"][0]["solvers"]]
        assert names == solvers.split(",")
        assert f"it has --solvers {solvers}" in refusal(words + " --solvers matching,bitsliced")
        assert "another job" in refusal(f"{words} --solvers {solvers},greedy")
    assert "another job" in refusal(words + " --solvers profile-dp")
    firenet(words + " --solvers profile-dp,matching")


def test_shards_merge_whichever_exact_solvers_they_ran():
    firenet("sweep 3 --solvers greedy,naive --shard 0/2 -o 0.json", code=1)
    firenet("sweep 3 --solvers matching,greedy,automaton --shard 1/2 -o 1.json", code=1)
    result = firenet("merge 0.json 1.json --format json -o whole.json", code=1)
    assert "only some shards ran automaton, matching, naive" in result.stderr
    whole = firenet_json("sweep 3 --solvers greedy,naive", code=1)["spaces"][0]
    for report in [firenet_json("merge whole.json", code=1),
                   firenet_json("merge", DATA / "v3" / "merged-sweep.json", code=1)]:
        space, = report["spaces"]
        assert report["version"] == 5 and space["answers"] == whole["answers"]
        assert {solver["name"]: solver.get("layouts") for solver in space["solvers"]} == {
            "greedy": None, "naive": 256, "matching": 256, "automaton": 256}
        assert space["solvers"][0]["mismatches"] == whole["solvers"][0]["mismatches"]
    rows = csv.DictReader(firenet("merge whole.json --format csv", code=1).stdout.splitlines())
    assert [(row["layouts"], row["complete"]) for row in rows][:2] == [
        ("512", "true"), ("256", "false")]
    assert re.search(r"naive +256 ", firenet("merge whole.json", code=1).stdout)


def test_a_failed_report_cannot_be_edited_into_a_good_one():
    report = firenet_json(FLAWED, code=1)
    report["ok"] = True
    report["spaces"][0]["solvers"][0].update(mismatches=0, counterexamples=[])
    Path("edited.json").write_text(json.dumps(report))
    assert "checksum is wrong" in refusal("merge edited.json")
    del report["checksum"]
    Path("edited.json").write_text(json.dumps(report))
    assert "checksum is missing" in refusal("merge edited.json")


def test_shard_auto_never_replaces_the_report_of_another_split():
    def task(number, first, last):
        values = {"ID": number, "MIN": first, "MAX": last, "COUNT": last - first + 1}
        return {"PATH": os.environ["PATH"],
                **{f"SLURM_ARRAY_TASK_{name}": str(value) for name, value in values.items()}}

    words = "sweep 3 --shard auto -o part-{shard}.json"
    for number in [0, 1, 4, 5, 0]:
        firenet(words, env=task(number, 0, 5))
    finished = Path("part-0.json").read_text()
    assert "--shard $SLURM_ARRAY_TASK_ID/6" in refusal(words, env=task(2, 2, 3))
    assert Path("part-0.json").read_text() == finished
    for number in [2, 3]:
        firenet(words.replace("auto", f"{number}/6"), env=task(number, 2, 3))
    assert "all 512 layouts" in firenet("merge", *Path().glob("part-*.json")).stdout


def test_the_verdict_says_when_a_table_saw_only_some_boards():
    firenet("table build 3 -o 3x3.bin")
    verdict = firenet("sweep 4 --up-to --table 3x3.bin").stdout.splitlines()[-1]
    assert "all 74,954 layouts" in verdict and verdict.endswith("table saw only 512 of them.")
    assert "saw only" not in firenet("sweep --table 3x3.bin").stdout


@pytest.mark.parametrize("words, ranks", [
    ("4 --unique --limit 1000", 1516), ("3x4 --with-holes --unique --limit 5000", 8264),
    ("3x4 --with-holes --answer 5 --limit 77", 20446), ("9 --walls 2 --unique --limit 100", 183)])
def test_a_search_ends_at_the_rank_that_stored_jobs_have(words, ranks):
    assert firenet_json(f"sweep {words}")["spaces"][0]["ranks"]["in_all_shards"] == ranks


def test_a_mismatch_is_told_at_once_and_counted_after_an_interrupt():
    with start("sweep 6 --solvers greedy,matching") as process:
        assert "greedy is wrong on " in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate()
    assert (process.returncode, output) == (-signal.SIGINT, "")
    assert re.search(r"found [\d,]+ mismatch.* stopped after [\d,]+ of 68,719,476,736", errors)


def test_fail_fast_says_how_far_it_got_and_its_checkpoint_resumes():
    words = "sweep 4 --up-to --solvers greedy"
    result = firenet(words + " --fail-fast --checkpoint saved", code=1)
    verdict = result.stdout.splitlines()[-1]
    assert re.match(r"FAILED: greedy .*; it stopped after [\d,]+ of 74,954 layouts", verdict)
    assert " all " not in verdict and result.stderr.count("is wrong on") == 1
    again = firenet(words + " --fail-fast --checkpoint saved --format json -o part.json", code=1)
    assert "is wrong on" in again.stderr and "a mismatch among them" in refusal("merge part.json")
    assert json.loads(Path("part.json").read_text())["finished"] is False
    assert results(firenet_json(words + " --checkpoint saved", code=1)) == results(
        firenet_json(words, code=1))
    assert "OK: no mismatch among 6 solvers in all 512" in firenet("sweep 3 --fail-fast").stdout


def test_a_single_board_has_a_time_and_no_board_has_none():
    for space in ("3 --family solid", "3 --where walls=0", "5 --limit 1", "4 --shard 9/65536"):
        [swept] = firenet_json("sweep " + space)["spaces"]
        assert all(one["seconds"] > 0 for one in swept["solvers"])
    assert "0.00 ps" not in firenet("sweep 1 --shard 0/4 --format text").stdout


@pytest.mark.parametrize("words, said", [
    ("sweep 2 --checkpoint file", "is a checkpoint"), ("sweep 2 -o file", "no report"),
    ("survey 2 --format csv -o file", "no report"), ("table build 2 -o file", "no report"),
    ("bench 2 --solvers naive --repetitions 2 --format json -o file", "no report"),
    ("census 2 --format json -o file", "no report"),
    ("prove 2 --format json -o file", "no report"),
    ("judge 1 --format json -o file -- firenet solve", "no report")])
def test_merge_says_what_a_healthy_file_is(words, said):
    firenet(words)
    error = refusal("merge file")
    assert said in error and "damaged" not in error


def test_a_checkpoint_serves_one_job_at_a_time():
    with start("sweep 6 --solvers matching,bitsliced --checkpoint saved") as process:
        wait_until(lambda: saved_layouts() >= 0)
        assert "another job is using" in refusal("sweep 2 --checkpoint saved")
        process.kill()
    Path("saved").unlink()
    firenet("sweep 2 --checkpoint saved")
    assert os.listdir() == ["saved"]
