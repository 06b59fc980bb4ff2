"""A user's own measures, and pictures of measures."""
import json
import math
import re
import runpy
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import DATA, ROOT, firenet, firenet_json, refusal

# The Ferrers shapes, but only in one orientation.
YOUNG = """for (int at = 0; at < rows * cols; ++at)
  if (cells[at] == '.' && ((at >= cols && cells[at - cols] != '.') ||
                           (at % cols > 0 && cells[at - 1] != '.'))) return 0;
return 1;"""
OPEN = "int open = 0; for (; *cells; ++cells) open += *cells == '.'; return open;"


def plugin(path, body):
    Path(path).write_text(f"int firenet_answer(int rows, int cols, const char* cells) {{{body}}}\n")
    return path


@pytest.mark.parametrize("command", [
    "gen 3 --unique", "gen 3 --count", "gen 5 --limit 7", "gen 9 --sample 900 --density 0.9",
    "gen --input all.txt", "survey 3 --by answer --format csv", "gen 3 --format svg"])
def test_an_own_measure_filters_as_its_built_in_twin(command):
    firenet("gen 3 --up-to -o all.txt")
    own = firenet(f"{command} --where mine=2-5 --where guards=2- --measure-plugin",
                  plugin("mine.c", OPEN))
    assert (own.stdout, own.stderr) == (
        firenet(f"{command} --where open=2-5 --where guards=2-").stdout, "")


@pytest.mark.parametrize("command", ["sweep 3", "bench 3 --solvers matching --repetitions 2",
                                     "judge 3"])
def test_every_command_with_a_space_takes_one(command):
    program = ["--", "firenet", "solve"] if command.startswith("judge") else []
    text = firenet(f"{command} --where mine=2 --measure-plugin", plugin("mine.c", OPEN), *program)
    assert re.search(r"36 layouts of 3x3 with mine=2", text.stdout)


def test_solve_gives_it_under_any_name():
    path = plugin('a"b,c=d.c', OPEN)
    board = firenet_json('solve --measures a"b,c=d,rows --measure-plugin', path, stdin="../.X")
    assert board["measures"] == {'a"b,c=d': 3, "rows": 2}
    assert firenet('gen 2 --count --where a"b,c=d=3 --measure-plugin', path).stdout == "4\n"


@pytest.mark.parametrize("condition, count", [
    ("..0", 606), ("-1..-1", 68), ("..-1", 76), ("-1..", 674), ("-1..1", 666), ("0", 530),
    ("-1--1", 68), ("--1", 76), ("-1-", 674), ("-1-1", 666)])
def test_its_values_may_be_negative(condition, count):
    plugin("sign.c", "return rows - cols;")
    assert int(firenet(f"gen 3 --up-to --count --measure-plugin sign.c --where sign={condition}")
               .stdout) == count


def test_a_dash_that_could_be_a_sign_is_refused_with_both_readings():
    job = "gen 2 --count --measure-plugin"
    plugin("sign.c", OPEN.replace("return open", "return (open < 2) - (open > 2)"))
    readings = re.findall(r"--where (\S+)", refusal(f"{job} sign.c --where sign=-1"))
    assert [firenet(f"{job} sign.c --where {one}").stdout for one in readings] == ["5\n", "16\n"]
    for ends in ("-1", "..1", "-3..1"):
        assert firenet(f"gen 2 --count --where open={ends}").stdout == "5\n"
    assert firenet("gen 2 --count --walls 1..2").stdout == "10\n"


def test_a_stored_shard_keeps_its_reading_of_a_dash():
    job = "survey 3 --where open_cells=..4 --by answer --measure-plugin"
    firenet(job, DATA / "v4" / "open_cells.c", "--shard", "1/2", "-o", "1.json")
    assert firenet("merge 1.json --format csv", DATA / "v4" / "at-most-shard-0.json").stdout == (
        firenet(job, DATA / "v4" / "open_cells.c", "--format", "csv").stdout)


def test_it_is_part_of_a_job():
    job = "sweep 3 --where mine=4 --measure-plugin mine.c"
    plugin("mine.c", OPEN)
    firenet(f"{job} --checkpoint saved")
    for k in range(2):
        firenet(f"{job} --shard {k}/2 -o {k}.json")
    assert json.loads(Path("0.json").read_text())["version"] == 5
    assert "all 126 layouts of 3x3 with mine=4" in firenet("merge 0.json 1.json").stdout
    plugin("mine.c", "return 4;")
    firenet(f"{job} --shard 1/2 -o 1.json")
    assert "fingerprint" in refusal("merge 0.json 1.json")
    assert "fingerprint" in refusal(f"{job} --checkpoint saved")


def test_a_finished_search_for_a_limit_resumes():
    plugin("mine.c", OPEN)
    job = "survey 4 --measure-plugin mine.c --where mine=9 --limit 5000 --by walls"
    whole = firenet(f"{job} --checkpoint saved").stdout
    assert firenet(f"{job} --checkpoint saved").stdout == whole


def test_a_stored_shard_with_an_own_filter_still_merges():
    firenet("survey 3 --where open_cells=4 --by answer --shard 1/2 -o 1.json --measure-plugin",
            DATA / "v4" / "open_cells.c")
    assert firenet("merge 1.json --format csv", DATA / "v4" / "filter-shard-0.json").stdout == (
        firenet("survey 3 --where open=4 --by answer --format csv").stdout)


@pytest.mark.parametrize("command", [
    "gen 6 --family polyominoes --where young=1 --count", "gen --input all.txt --where young=1",
    "survey 12 --family polyominoes --by young", "survey 4 --max young"])
def test_unique_refuses_a_measure_that_a_turn_changes(command):
    firenet("gen 2 -o all.txt")
    words = f"{command} --measure-plugin {plugin('young.c', YOUNG)}"
    assert "a turn or reflection changes young" in refusal(f"{words} --unique")
    assert firenet(words).stderr == firenet(f"{words} --unique --assume-symmetric").stderr == ""


@pytest.mark.parametrize("question", [
    "4 --max one", "4 --by one", "4 --mean one", "4 --where one=1", "--input two.txt --max one"])
def test_a_measure_is_asked_about_every_turn(question):
    plugin("one.c", 'return !__builtin_strcmp(cells, "......X......X.X");')
    Path("two.txt").write_text("X.X./..../.X../....\n..../..X./..../.X.X\n")
    job = f"survey {question} --unique --plugin one.c"
    assert "1 for ..../..X./..../.X.X" in refusal(job)
    if "where" not in question:
        assert "assuming that no turn changes" in firenet(job, "--assume-symmetric").stdout


def test_only_turns_in_the_space_count():
    Path("one.txt").write_text("X../...\n...\n")
    for space, count in [("2x3 --where rows=2", 24), ("3 --where rows=3", 102),
                         ("2x3 --where row-segments=1", 4), ("--input one.txt --where rows=2", 1),
                         ("3 --family polyominoes --where long-side=3", 1)]:
        assert int(firenet(f"gen {space} --unique --count").stdout) == count
    for space in ("3 --family polyominoes", "2x3,3x2"):
        assert "narrow-side or long-side" in refusal(f"gen {space} --unique --where rows=3 --count")
    assert "changes rows" in refusal(
        "judge 2x3,3x2 --problem poj2226 --unique --where rows=2 -- cat")
    assert "changes row-segments" in refusal("survey 3 --unique --by row-segments")


def test_an_assumption_of_one_shard_is_in_the_verdict_of_all():
    job = f"survey 3 --unique --by mine --plugin {plugin('mine.c', OPEN)}"
    firenet(f"{job} --shard 0/2 -o 0.json")
    firenet(f"{job} --shard 1/2 -o 1.json --assume-symmetric")
    assert "assuming" in firenet("merge 0.json 1.json").stdout
    assert "assuming" not in firenet(job).stdout


def test_a_plug_in_keeps_the_name_of_a_newer_measure():
    assert firenet("survey 2 --by convex --format csv --plugin", plugin("convex.c", "return 7;")
                   ).stdout == "convex,count,board\n7,16,../..\n"
    Path("other").mkdir()
    assert "/convex" in firenet("survey 2 --by convex --plugin convex.c --plugin",
                                plugin("other/convex.c", OPEN), code=2).stderr
    assert "rename guards.c" in refusal("gen 2 --where guards=1 --measure-plugin",
                                        plugin("guards.c", OPEN))


@pytest.mark.parametrize("command", [
    "sweep 2", "bench 2", "gen 2", "survey 2 --by answer", "search 2 --max answer", "solve",
    "table build 2 --measure guards -o t"])
def test_a_plug_in_that_nothing_uses_is_refused(command):
    error = refusal(f"{command} --measure-plugin", plugin("mine.c", OPEN))
    assert "nothing uses the plug-in mine" in error
    assert ("as --plugin" in error) == command.startswith(("sweep", "bench", "solve"))


def test_a_crash_of_a_filter_names_the_board():
    plugin("mine.c", "if (cells[0] == 'X') __builtin_trap(); return 0;")
    assert "X./.." in refusal("gen 2 --count --threads 1 --measure-plugin mine.c --where mine=0",
                              code=1)


def test_unique_keeps_the_first_of_each_class_as_it_was_written():
    boards = "X../...\n../.X\n../../.X\nX./..\n.X./...\no./..\n"
    assert firenet("gen --input - --unique --hole o", stdin=boards).stdout == (
        "2 3\nX..\n...\n2\n..\n.X\n2 3\n.X.\n...\n2\no.\n..\n0\n")
    firenet("gen 6 --family polyominoes -o fixed.txt")
    assert firenet("gen --input fixed.txt --unique --count").stdout == "35\n"


@pytest.mark.parametrize("space", [
    "1x7", "2x2", "2x3", "2x4", "2x5", "2x7", "3", "3x4", "4",
    "2x3 --with-holes", "3 --with-holes"])
def test_all_boards_of_a_shape_as_a_file_have_burnside_s_count(space):
    firenet(f"gen {space} -o all.txt")
    assert firenet("gen --input all.txt --hole o --unique --count").stdout == (
        firenet(f"gen {space} --unique --count").stdout)


@pytest.mark.parametrize("sizes, classes",
                         [("2x3,3x2", 24), ("3 --up-to", 143), ("3x2 --up-to", 41)])
def test_unique_gives_each_class_once_among_all_shapes(sizes, classes):
    firenet(f"gen {sizes} -o all.txt")
    for space in (sizes, f"{sizes} --where open=0..", "--input all.txt"):
        assert int(firenet(f"gen {space} --unique --count").stdout) == classes


def test_unique_never_gives_a_pattern_and_its_turn():
    assert "only one of the two" in refusal("gen 2x3,3x2 --family empty --unique --count")
    assert firenet("gen 3 --up-to --squares --family empty --unique --count").stdout == "3\n"


def test_a_stored_job_keeps_its_own_shapes():
    shutil.copy(DATA / "v4" / "turns.checkpoint", "saved")
    assert "48 layouts of 2x3 and 3x2, up to symmetry within each shape, assuming" in firenet(
        "survey 2x3,3x2 --unique --by open_cells --checkpoint saved --plugin",
        DATA / "v4" / "open_cells.c").stdout


def test_holes_of_a_family_point_to_enclosures():
    for words in ("gen 7 --where holes=1- --count", "gen 7 --caption holes",
                  "survey 7 --by holes", "search 4 --max holes"):
        assert "enclosures" in refusal(words, "--family",
                                       "permutations" if "search" in words else "polyominoes")


def test_guards_take_few_open_cells_in_a_large_rectangle():
    assert "3 boards among 3" in firenet(
        "survey 20 --by guards --sample 3 --density 0.97 --where open=-40").stdout
    hook = "/".join(["." * 15] + ["." + "X" * 14] * 14)
    assert firenet_json("solve --measures guards", stdin=hook)["guard_cells"] == [[0, 0]]
    assert "\n1,1," in firenet("survey --input - --by guards --format csv", stdin=hook).stdout


def test_guards_are_drawn_where_they_are_the_question():
    assert firenet("solve --show --measures guards", stdin="X.X/...").stdout.endswith(
        "fewest guards:\nX.X\n.@.\n\n")
    drawing = firenet("survey 4 --family polyominoes --min guards --where answer=2").stdout
    assert drawing.split("fewest guards")[1].count("@") == 1


@pytest.mark.parametrize("words, dots, captions", [
    ("", 9, "1 2 2 2 2"), ("--caption guards", 7, "1 1 1 2 2"), ("--where guards=1", 3, "1 1 1"),
    ("--caption blocks", 9, "0 0 0 0 1")])
def test_a_space_becomes_one_plain_sheet(words, dots, captions):
    text = firenet(f"gen 4 --family polyominoes --unique --plain {words}").stdout
    sheet = ElementTree.fromstring(text)
    assert len(sheet.findall(".//{*}circle")) == dots
    assert sorted(caption.text for caption in sheet.findall(".//{*}text")) == captions.split()
    assert set(re.findall(r'(?:fill|stroke)="(.*?)"', text)) == {"black", "white", "#999", "#ddd"}


def test_a_plain_picture_shades_the_open_cells_and_not_a_wall_within_them():
    sheet = ElementTree.fromstring(firenet("solve --plain", stdin=".../.X./...").stdout)
    shaded, = sheet.findall(".//{*}path[@fill='#ddd']")
    assert re.findall(r"M(\d) (\d)h(\d)", shaded.get("d")) == [
        ("0", "0", "3"), ("0", "1", "1"), ("2", "1", "1"), ("0", "2", "3")]


@pytest.mark.parametrize("words, cause", [
    ("gen 2 --plain --format text", "needs --format svg"),
    ("gen 2 --format svg --count", "does not combine"),
    ("gen 2 --format svg --answer 9", "no board"), ("gen 5 --format svg", "at most"),
    ("gen 2 --where open=--1", "rising range"), ("gen 2 --time-limit 1", "--measure-plugin")])
def test_refusals(words, cause):
    assert cause in refusal(words)


def test_the_limits_of_a_measure_are_those_of_each_component():
    names = "guards,best-placements,complete-placements,rook-polynomial"
    chequers = firenet_json("solve --measures", names,
                            stdin=firenet("gen 15 --family chequered").stdout)
    assert chequers["measures"]["guards"] == 113 == len(chequers["guard_cells"])
    assert chequers["measures"]["rook-polynomial"] == [str(math.comb(113, k)) for k in range(114)]
    assert ",113,1," in firenet("survey 25x9,15 --family chequered --format csv "
                                "--by open,guards,best-placements").stdout
    error = refusal("solve --measures guards", stdin=firenet("gen 15 --family empty").stdout)
    assert "component" in error and "examples/guards.py" in error


def test_walls_around_a_board_change_none_of_its_counts():
    boards = firenet("gen 7 --sample 60 --density 0.3-0.6 --hole-density 0.2").stdout.split("7")[1:]
    wide = ["/".join(["X" * 25] * 9 + [f"{row:X^25}" for row in board.split()[:7]] + ["X" * 25] * 9)
            for board in boards]
    words = "solve --hole o --measures guards,best-placements,complete-placements,rook-polynomial"
    assert firenet(words, stdin="\n".join(wide)).stdout == firenet(
        words, stdin="\n".join("/".join(board.split()[:7]) for board in boards)).stdout


def test_the_example_for_large_boards_finds_as_few_guards():
    pytest.importorskip("scipy", "1.9")
    fewest_guards = runpy.run_path(ROOT / "examples" / "guards.py")["fewest_guards"]
    boards = firenet("gen 1,5x9,9 --sample 8 --density 0.1-0.5 --hole-density 0.2").stdout
    for line in firenet("solve --hole o --measures guards --format json",
                        stdin=boards).stdout.splitlines():
        ours = json.loads(line)
        assert len(fewest_guards(ours["board"].split("/"))) == ours["measures"]["guards"]
