"""Each export holds the value of every board, for its own language's tools."""
import json
import random
import re
import shutil
from pathlib import Path

import numpy
import pytest
from conftest import CC, CXX, ROOT, firenet, run, start

STRICT = ["-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"]

# Both callers print the value of each index that they read, and of each other text.
C_CALLER = r"""
#include <stdio.h>
#include <stdlib.h>
#include "table.h"
#include "table.h"
int main(void) {
  char word[99];
  while (scanf("%98s", word) == 1)
    printf("%d\n", *word >= '0' && *word <= '9' ? NAME(strtoull(word, 0, 10)) : NAME_of(word));
  return 0;
}
"""
JS_CALLER = r"""
import { readFileSync } from "fs";
import { lookup, lookupIndex } from "./table.mjs";
const value = (word) => !/^\d/.test(word) ? lookup(word)
  : lookupIndex(word % 2 || word.length > 15 ? BigInt(word) : Number(word));
console.log(readFileSync(0, "utf8").split(" ").map((word) => {
  try { return value(word); } catch (error) { return error.name; }
}).join("\n"));
"""
# Its name is no identifier, and its values need all 32 bits.
WILD = """int firenet_answer(int rows, int cols, const char* cells) {
  unsigned hash = 0;
  for (int i = 0; i < rows * cols; ++i) hash = (hash + (unsigned)cells[i]) * 2654435761u;
  return (int)hash | 1;
}"""

TABLES = [
    "4x4", "1x1", "4x4 --compact", "2x5 --compact", "4x16 --compact", "2x3 --with-holes",
    "2x4 --with-holes --compact", "20x2 --with-holes --compact", "3x3 --measure convex",
    "3x4 --measure best-placements", "3x3 --measure guards --compact", "2x2 --measure rows",
    "2x4 --measure guards --with-holes --compact", "3x2 --measure wild*",
    "2x3 --measure wild* --with-holes --compact"]


def questions_and_values(table):
    """All boards of a small table, or a sample; as indices and as text."""
    shape, with_holes = table.split()[0], "--with-holes" in table
    rows, cols = map(int, shape.split("x"))
    base = 3 if with_holes else 2
    count = base ** (rows * cols)
    dice = random.Random(1)
    indices = range(count) if count < 70_000 else [dice.randrange(count) for _ in range(999)]
    boards = [re.findall("." * cols, "".join(".Xo"[index // base**cell % base]
                                             for cell in range(rows * cols))) for index in indices]
    measure = (re.findall(r"--measure (\S+)", table) or ["answer"])[0]
    if measure == "wild*":
        values = [wild("".join(board)) for board in boards]
    else:
        solved = firenet(f"solve --hole o --solver matching --format json --measures {measure}",
                         stdin="\n\n".join(f"{rows} {cols}\n" + "\n".join(one) for one in boards))
        values = [int(json.loads(line)["measures"][measure]) for line in solved.stdout.splitlines()]
    texts = ["/"[:i % 2].join(board) for i, board in enumerate(boards)]
    blank = "/".join(["." * cols] * rows)
    bad = [blank + ".", blank[:-1] or "/", "?" + blank[1:], "/" + blank]
    bad += [str(count)] * (count < 2**64) + ["o" + blank[1:]] * (not with_holes)
    if rows != cols:
        bad.append("/".join(["." * rows] * cols))
    name = f"firenet_{shape}{'_holes' * with_holes}_{re.sub('[-*]', '_', measure)}"
    return name, " ".join([*map(str, indices), *texts, *bad]), values * 2, len(bad)


def wild(cells):
    value = 0
    for cell in cells:
        value = (value + ord(cell)) * 2654435761 % 2**32
    return (value | 1) - (value >> 31 << 32)


def export(table, form, path):
    Path("wild*.c").write_text(WILD)
    firenet(f"table build {table} --format {form} -o {path}",
            *["--measure-plugin", "wild*.c"] * ("wild" in table))


@pytest.mark.parametrize("table", TABLES)
def test_the_c_header_answers_in_c_and_in_cpp(table):
    export(table, "c", "table.h")
    name, questions, values, bad = questions_and_values(table)
    Path("caller.c").write_text(C_CALLER.replace("NAME", name))
    for compiler in ([CC, "-std=c99"], [CXX, "-std=c++11", "-xc++"]):
        run(*compiler, *STRICT, "caller.c")
        found = [int(word) for word in run("./a.out", stdin=questions).stdout.split()]
        assert found == values + [-2**31 if min(values) < 0 else -1] * bad


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
@pytest.mark.parametrize("table", TABLES)
def test_the_javascript_module_answers_in_node(table):
    export(table, "js", "table.mjs")
    _, questions, values, bad = questions_and_values(table)
    Path("caller.mjs").write_text(JS_CALLER)
    found = run("node", "caller.mjs", stdin=questions).stdout.split()
    assert found == [*map(str, values), *["RangeError"] * bad]


@pytest.mark.parametrize("table, kind", [("4x4", "uint8"), ("2x3 --with-holes", "uint8"),
                                         ("3x3 --measure guards", "uint8"),
                                         ("3x2 --measure wild*", "int32")])
def test_numpy_and_csv_hold_every_value(table, kind):
    export(table, "npy", "table.npy")
    export(table, "csv", "table.csv")
    values = questions_and_values(table)[2]
    values = values[:len(values) // 2]
    array = numpy.load("table.npy")
    assert array.dtype == kind and array.tolist() == values
    title, *lines = Path("table.csv").read_text().splitlines()
    assert title == "index," + (table.split()[-1] if "--measure" in table else "answer")
    assert lines == [f"{i},{value}" for i, value in enumerate(values)]
    assert sorted(path.name for path in Path().iterdir()) == ["table.csv", "table.npy", "wild*.c"]


def test_headers_of_one_shape_go_together():
    for name, options in [("a", ""), ("b", "--with-holes"), ("c", "--measure guards")]:
        export(f"2 {options}", "c", f"{name}.h")
    run(CC, *STRICT, *"-include a.h -include b.h -include c.h -xc -".split(), stdin=r"""
        int main(void) { return firenet_2x2_answer_of("X.\r\n..\n") + firenet_2x2_guards(1) +
                                firenet_2x2_holes_answer_of("oo/o.") + firenet_2x2_answer_of(0); }
        """)
    run("./a.out", code=2 + 1 + 1 - 1)


def test_a_large_source_gets_a_warning():
    with start("table build 5 --format c -o table.h") as process:
        warning = process.stderr.readline()
        process.kill()
    assert warning.startswith("warning") and "--compact" in warning


def test_the_hints_are_a_best_placement():
    export("5 --with-holes --compact", "c", "answers.h")
    run(CC, *STRICT, "-I.", ROOT / "examples" / "hint.c")
    dice = random.Random(2)
    for _ in range(40):
        level = "/".join("".join(dice.choices(".Xo", [6, 2, 1], k=5)) for _ in range(5))
        placed = run("./a.out", level).stdout.strip()
        assert placed.replace("@", ".") == level
        assert f"{placed.count('@')}\n" == firenet("solve --hole o", stdin=level).stdout
        rows = placed.split("/")
        assert not any(re.search("@[^X]*@", "".join(line)) for line in [*rows, *zip(*rows)])
    run("./a.out", "...../.....", code=2)


@pytest.mark.parametrize("value, refusal", [(89_999, -1), (-5, -2**31), (32_767, -1)])
def test_values_survive_where_int_has_16_bits(value, refusal):
    Path("big.c").write_text(
        f"int firenet_answer(int rows, int cols, const char* cells) {{ return {value}; }}")
    firenet("table build 1 --measure big --measure-plugin big.c --format c -o big.h")
    run(CC, "-xc", "-", stdin="""#include <stdint.h>
        #include <stdio.h>
        #define int short
        #include "big.h"
        #undef int
        int main(void) { printf("%d %d", firenet_1x1_big_of("."), firenet_1x1_big(2)); }""")
    assert run("./a.out").stdout == f"{value} {refusal}"


def test_two_tables_with_one_c_name_never_pass_for_one():
    for value, name in enumerate(["\u7532", "\u4e59"]):
        Path(f"{name}.c").write_text(
            f"int firenet_answer(int rows, int cols, const char* cells) {{ return {value}; }}")
        firenet(f"table build 1 --measure {name} --measure-plugin {name}.c --format c -o {value}.h")
    assert "redefinition" in run(CC, *"-include 0.h -include 1.h -c -xc -".split(), code=1).stderr
