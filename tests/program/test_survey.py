import csv
import json
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import BUILD, DATA, firenet, firenet_json, refusal, start, wait_until


def rows(words, *more):
    text = firenet(f"survey {words} --format csv", *more).stdout
    return list(csv.DictReader(text.splitlines()))


def counts(words):
    return [int(row["count"]) for row in rows(words)]


def test_csv_has_each_value_with_its_count_and_smallest_board():
    assert firenet("survey 2 --by answer --format csv").stdout == (
        "answer,count,board\n0,1,XX/XX\n1,8,XX/..\n2,7,../..\n")


def test_free_polyominoes_have_their_published_counts():
    assert counts("11,12 --family polyominoes --unique --by open") == [17073, 63600]
    space = "12 --family polyominoes --unique"
    assert counts(f"{space} --by answer") == [1, 80, 2612, 19994, 32732, 8181]
    assert counts(f"{space} --by guards") == [51, 9964, 41673, 11591, 320, 1]


def test_free_polyplets_are_oeis_a030222():
    assert counts("10 --up-to --family polyplets --unique --by open") == [
        1, 2, 5, 22, 94, 524, 3031, 18770, 118133, 758381]


def test_permutation_grids_reach_the_maxima_of_lewis_and_won():
    found = rows("9 --up-to --family permutations --by rows --max complete-placements")
    assert [int(row["complete-placements"]) for row in found] == [
        1, 1, 1, 5, 17, 73, 469, 3493, 28549]


def test_4x4_layouts():
    assert [int(row["complete-placements"]) for row in rows("4 --by complete-placements")] == [
        *range(9), 10, 12, 14, 18, 24]
    assert firenet("gen 4 --where components=1 --count").stdout == "11506\n"


@pytest.mark.parametrize("space", ["3x4", "2x3 --with-holes", "6 --family polyominoes",
                                   "5x60 --sample 200 --density 0.4 --hole-density 0.1"])
@pytest.mark.parametrize("extreme", [max, min])
def test_a_survey_is_the_grouping_of_what_solve_says(space, extreme):
    boards = firenet(f"gen {space}").stdout
    lines = firenet("solve --hole o --format json --measures guards,components,best-placements",
                    stdin=boards).stdout.splitlines()
    found = Counter(tuple(map(int, json.loads(line)["measures"].values())) for line in lines)
    expected = sorted(key for key in found
                      if key[2] == extreme(other[2] for other in found if other[:2] == key[:2]))
    table = rows(f"{space} --by guards,components --{extreme.__name__} best-placements")
    assert [tuple(map(int, list(row.values())[:4])) for row in table] == [
        (*key, found[key]) for key in expected]
    again = firenet("solve --measures best-placements", stdin=table[-1]["board"]).stdout
    assert again.endswith(f"best-placements: {expected[-1][2]}\n")


def test_conditions_come_after_the_sample_and_before_the_limit():
    by_guards = dict(enumerate(counts("4 --by guards")))
    for condition, values in [("2", [2]), ("2-3", [2, 3]), ("-1", [0, 1]), ("7-", [7, 8])]:
        assert counts(f"4 --where guards={condition}") == [sum(by_guards[k] for k in values)]
    assert counts("4 --where guards=2 --where walls=3- --limit 7") == [7]
    drawn = {row["answer"]: int(row["count"]) for row in rows("5 --sample 500 --by answer")}
    assert counts("5 --sample 500 --where answer=6") == [drawn["6"]]


def test_every_command_takes_a_family():
    space = "4,5 --family polyominoes --where guards=2"
    boards = int(firenet(f"gen {space} --count").stdout)
    assert boards == sum(counts(space)) > 0
    assert f"{boards} polyominoes" in firenet(f"sweep {space}").stdout.splitlines()[-1]
    assert "accepted" in firenet(f"judge --problem abc274g {space} -- firenet solve").stdout
    assert "matching" in firenet("bench 9 --family spiral --repetitions 2").stdout


@pytest.mark.parametrize("words", ["7 --family polyominoes --unique --by answer,rook-polynomial",
                                   "4 --by walls --max best-placements"])
def test_threads_shards_and_checkpoints_change_nothing(words):
    whole = firenet(f"survey {words} --format csv --threads 1").stdout
    assert firenet(f"survey {words} --format csv --threads 5").stdout == whole
    for k in range(3):
        firenet(f"survey {words} --shard {k}/3 -o {k}.json")
    assert firenet("merge 2.json 0.json 1.json --format csv").stdout == whole
    for _ in range(2):
        assert firenet(f"survey {words} --format csv --checkpoint saved").stdout == whole


def test_a_stopped_survey_resumes():
    words = "survey 3x6 --by walls,guards,components --format csv --threads 1"
    with start(words + " --checkpoint saved") as process:
        wait_until(Path("saved").exists)
        process.terminate()
    assert firenet(words + " --checkpoint saved").stdout == firenet(words).stdout


def test_another_question_is_another_job():
    firenet("survey 3 --by answer --checkpoint saved")
    assert "--by answer" in refusal("survey 3 --by guards --checkpoint saved")
    assert "a survey" in refusal("sweep 3 --checkpoint saved")
    firenet("survey 3 --max guards --shard 0/2 -o 0.json")
    firenet("survey 3 --min guards --shard 1/2 -o 1.json")
    assert "--max guards" in refusal("merge 0.json 1.json")


def test_stored_surveys_open():
    words = "survey 5 --family polyominoes --unique --by rook-polynomial --max guards --format csv"
    expected = firenet(words).stdout
    firenet("survey 5 --family polyominoes --unique --by rook-polynomial --max guards",
            "--shard", "1/2", "-o", "1.json")
    assert firenet("merge 1.json --format csv", DATA / "v3/survey-shard-0.json").stdout == expected
    Path("saved").write_bytes((DATA / "v3/survey.checkpoint").read_bytes())
    assert firenet(words + " --checkpoint saved").stdout == expected


def test_too_many_rows_stop_with_advice_and_keep_the_checkpoint():
    space = "survey 3x40 --sample 300000 --density 0.1 --checkpoint saved"
    assert "--max or --min" in refusal(space + " --by best-placements,walls,guards")
    assert Path("saved").stat().st_size > 10**6


def test_text_fits_a_screen_and_draws_the_extreme():
    text = firenet("survey 4 --by rook-polynomial,walls").stdout
    assert len(text.splitlines()) < 40 and max(map(len, text.splitlines())) <= 100
    assert "Left out:" in text
    text = firenet("survey 4 --max best-placements").stdout
    assert "The largest value of best-placements is" in text and "@" in text


def test_json_has_strings_for_what_can_be_large():
    report = firenet_json("survey 1 --by answer,rook-polynomial --max best-placements")
    assert report["rows"][1] == {"answer": 1, "rook-polynomial": ["1", "1"],
                                 "best-placements": "1", "count": 1, "board": "."}


def test_charts_have_bars_or_a_map_with_a_key():
    for by, word in [("answer", "answer"), ("walls,answer", "layouts")]:
        firenet(f"survey 3 --by {by} -o chart.svg")
        assert word in [element.text for element in ElementTree.parse("chart.svg").iter()]


def test_a_plug_in_is_a_measure_with_any_values():
    Path("mine.c").write_text(
        "int firenet_answer(int r, int c, const char* s) { return *s == 'X' ? -7 : 1000; }")
    assert [list(row.values()) for row in rows("1x2 --plugin mine.c --by answer,mine")] == [
        ["0", "-7", "1", "XX"], ["1", "-7", "1", "X."], ["1", "1000", "2", ".."]]
    for k in range(2):
        firenet(f"survey 2 --plugin mine.c --min mine --shard {k}/2 -o {k}.json")
    assert firenet("merge 0.json 1.json --format csv").stdout == "mine,count,board\n-7,8,X./..\n"


@pytest.mark.parametrize("words, cause", [
    ("survey 3 --by gaurds", "choose from"),
    ("survey 3 --by answer,answer", "twice"),
    ("survey 3 --max rook-polynomial", "--by rook-polynomial"),
    ("survey 3 --by walls,open,answer --format svg", "one or two measures"),
    ("survey 15 --sample 1 --density 0 --by guards", "narrow side up to 14"),
    ("survey 8 --sample 1 --density 0 --by switching-polynomial", "1,000,000 placements"),
    ("survey 21 --family polyominoes", "20"),
    ("survey 3x4 --family permutations", "3x4"),
    ("survey 3 --where answer=9", "no "),
    ("gen 3 --where rook-polynomial=1", "no polynomial"),
    ("gen 3 --where guards>1", "guards=2"),
    ("gen 4 --family polyominoes --with-holes", "no holes")])
def test_what_cannot_be_done_is_refused(words, cause):
    assert cause in refusal(words)


def test_what_could_mislead_is_said():
    assert "a turn or reflection" in refusal("survey 3 --unique --max row-segments")
    assert "a turn or reflection" in refusal("gen 3 --unique --where column-segments=2 --count")
    assert firenet("survey 3 --unique --max guards").stderr == ""
    assert "the sample has no" in refusal("survey 7 --where walls=2 --sample 1000")
    assert "among 1,000 drawn" in firenet("survey 3 --where walls=2 --sample 1000").stdout
    assert "--limit" in refusal("survey 16 --family permutations --answer 20")
    assert "of 2x2 and 4x4" in firenet("survey 2,4").stdout


def test_the_board_column_of_a_survey_reads_back():
    rows = firenet("survey 5 --family polyominoes --unique --by answer,guards --format csv").stdout
    Path("boards").write_text("".join(row.split(",")[-1] + "\n" for row in rows.splitlines()))
    assert firenet("solve boards").stdout.split() == ["1", "2", "2", "3"]
    assert firenet("gen --input boards --count").stdout == "4\n"


@pytest.mark.skipif(BUILD.name == "debug", reason="slow under the sanitizers")
def test_a_survey_of_the_most_rows_is_read_back():
    """A reader that is quadratic in the rows would take a quarter of an hour."""
    Path("number.c").write_text("int firenet_answer(int r, int c, const char* at) { int n = 0;"
                                "while (*at) n = 2 * n + (*at++ == 'X'); return n % 250000; }")
    firenet("survey 3x6 --plugin number.c --by number -o all.json")
    assert firenet("merge all.json --format csv").stdout.count("\n") == 250_001


@pytest.mark.parametrize("size, advice", [(6, "without --limit"), (8, "--sample N in place")])
def test_a_search_that_is_not_saved_is_announced_before_it_starts(size, advice):
    with start(f"survey {size} --where guards=30 --limit 9 --by answer --checkpoint a") as process:
        warning = process.stderr.readline()
        process.kill()
    assert "saves nothing until" in warning and advice in warning


@pytest.mark.parametrize("output", ["--format csv", "-o part.csv", "-o part.svg"])
def test_the_partial_counts_of_a_shard_never_pass_for_all(output):
    assert "firenet merge --format" in refusal(f"survey 3 --by answer --shard 0/2 {output}")


def test_a_survey_that_a_census_could_answer_says_so():
    assert "census --measure answer" in firenet("survey 5 --by walls,answer").stderr
    assert "census --measure guards" in refusal("survey 5x9 --by guards")
    assert "the same size and --with-holes and --by-walls," in refusal(
        "survey 4x7 --with-holes --by guards,walls")
    assert "a census can count them by answer or by guards" in refusal("survey 3x30 --by guards")
    assert "census" not in refusal("survey 7x7 --by guards,open")
    assert "census" not in firenet("survey 5 --by open").stderr
