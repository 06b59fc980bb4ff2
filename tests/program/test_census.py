from fractions import Fraction

from conftest import DATA, firenet, firenet_json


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
