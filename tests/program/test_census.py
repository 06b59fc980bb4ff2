import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from conftest import DATA, ROOT, firenet, firenet_json, refusal


def test_csv_equals_the_reference():
    reference = (DATA / "census.csv").read_text().split()
    lines = firenet("census 6 --up-to --format csv").stdout.split()
    assert lines == reference[:len(lines)] and lines[-1].startswith("6,6,18,")
    by_walls = firenet("census 4 --by-walls --format csv").stdout
    assert (DATA / "census-by-walls.csv").read_text().startswith(by_walls)


def test_json_holds_wide_counts_as_text():
    space, = firenet_json("census 4x40")["spaces"]
    counts = [int(count) for count in space["answers"]]
    assert space["layouts"] == str(2**160) and sum(counts) == 2**160
    mean = Fraction(sum(answer * count for answer, count in enumerate(counts)), 2**160)
    assert (Fraction(space["exact_mean"]), space["mean"]) == (mean, float(mean))
    assert space["largest_answer"] == 80


def test_walls_and_density():
    space, = firenet_json("census 1x3 --by-walls --density 0.3")["spaces"]
    assert space["fewest_walls"] == [3, 0, 1]
    assert space["density"]["exact_probabilities"] == ["27/1000", "413/500", "147/1000"]
    assert "1,3,0.3,2,0.147,147/1000" in firenet("census 1x3 --density 0.3 --format csv").stdout


def test_text_has_a_chart_and_the_moments():
    text = firenet("census 4").stdout
    assert "27,551" in text and "#" * 40 in text
    assert "mean 4.288147, variance 0.812662, largest answer 8" in text


def test_several_densities_give_a_curve():
    space, = firenet_json("census 1x3 --density 0,0.3 --density 1")["spaces"]
    assert [(one["p"], one["mean"]) for one in space["densities"]] == [(0, 1), (0.3, 1.12), (1, 0)]
    assert "0.3    1.120000" in firenet("census 1x3 --density 0,0.3").stdout


def test_by_walls_is_a_summary_and_a_map():
    text = firenet("census 4 --by-walls").stdout
    assert "exactly that answer" in text and text.count("\n") < 36
    assert "0 4 4 4 4.000".split() in [line.split() for line in text.splitlines()]
    picture = ElementTree.fromstring(firenet("census 4 --by-walls --format svg").stdout)
    cells = firenet("census 4 --by-walls --format csv").stdout.count("\n") - 1
    assert len(picture.findall(".//{*}rect")) == 1 + 9 + cells + 40  # the key has 40 shades


def test_the_documented_ways_into_pandas_lose_no_digit():
    firenet("census 8 --format csv -o census.csv")
    firenet("solve --shape 8 --format json -o boards.json --index", 2**64 - 3)
    names = {}
    page = (ROOT / "docs" / "census.md").read_text()
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names)
    assert names["census"]["count"].sum() == 2**64
    assert names["boards"]["index"].tolist() == [2**64 - 3]


def test_the_census_with_holes_equals_the_reference():
    reference = set((DATA / "census-holes.csv").read_text().split())
    assert reference <= set(firenet("census 6 --up-to --with-holes --format csv").stdout.split())


def test_with_holes_it_equals_a_survey_by_walls_and_without_any():
    def lines(words, columns):
        text = firenet(f"{words} --with-holes --format csv").stdout
        return [line.split(",")[columns] for line in text.split()[1:]]

    assert lines("census 3x4 --by-walls", slice(2, 5)) == lines(
        "survey 3x4 --by walls,answer", slice(3))
    assert lines("census 4x5 --walls 0", slice(2, 4)) == lines(
        "survey 4x5 --walls 0 --by answer", slice(2))
    # OEIS A227414 counts the square 0/1 matrices of full term rank.
    assert [lines(f"census {side} --walls 0", 3)[-1] for side in range(1, 7)] == [
        "1", "7", "247", "37823", "23191071", "54812742655"]


def test_what_a_census_with_holes_refuses():
    for words, cause in [("8 --with-holes", "up to 7"), ("3 --walls 0", "--with-holes"),
                         ("3 --with-holes --walls 1", "--by-walls"),
                         ("3 --with-holes --density 0.1", "does not combine")]:
        assert cause in refusal(f"census {words}")


@pytest.mark.parametrize("space", ["4x5 --up-to", "5x3", "3x4 --with-holes --up-to", "6x2",
                                   "4 --with-holes --walls 0"])
def test_a_census_by_guards_equals_a_survey(space):
    by_walls = "--walls" not in space
    census = firenet(f"census {space} --measure guards --format csv" + " --by-walls" * by_walls)
    survey = firenet(f"survey {space} --format csv --by rows,cols{',walls' * by_walls},guards")
    assert census.stdout.split() == [line.rpartition(",")[0] for line in survey.stdout.split()]


def test_the_census_by_guards_has_the_reference_counts():
    reference = (DATA / "census-guards.csv").read_text().split()
    for shape in {"x".join(line.split(",")[:2]) for line in reference[1:]} - {"6x6"}:
        assert set(firenet(f"census {shape} --measure guards --format csv").stdout.split()) <= set(
            reference)


def test_each_format_of_a_census_by_guards_says_so():
    words = "census 3 --measure guards --by-walls --density 0.1,0.2"
    for name in ("text", "svg"):
        assert "answer" not in firenet(f"{words} --format {name}").stdout
    assert firenet_json(words)["measure"] == "guards"


@pytest.mark.parametrize("words, cause", [
    ("8 --measure guards", "up to 7x7"), ("5x6 --measure guards --with-holes", "up to 5x5"),
    ("3 --measure blocks", "survey --by blocks")])
def test_a_census_that_cannot_be_taken_is_refused(words, cause):
    assert cause in refusal("census " + words)
