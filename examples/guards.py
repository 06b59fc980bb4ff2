"""The fewest guards of a board that is too large for firenet, by integer programming.

Usage: python3 guards.py ..X./.o../X...
It needs SciPy 1.9 or later. A board's rows have . for open, X for a wall and o for a hole.
"""
import sys
from collections import defaultdict

import numpy
from scipy.optimize import LinearConstraint, milp
from scipy.sparse import lil_matrix


def fewest_guards(rows: list[str]) -> list[tuple[int, int]]:
    cells = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "."]
    if not cells:
        return []
    # The walls before a cell tell its segment from the others of its row or column.
    segments = defaultdict(list)
    for number, (r, c) in enumerate(cells):
        segments["row", r, rows[r][:c].count("X")].append(number)
        segments["col", c, [row[c] for row in rows[:r]].count("X")].append(number)
    holds = lil_matrix((len(segments), len(cells)))
    for number, members in enumerate(segments.values()):
        holds[number, members] = 1
    # A segment has at most one guard, and each cell has one in its row segment or its column's.
    rules = [LinearConstraint(holds, 0, 1), LinearConstraint((holds.T @ holds).sign(), 1)]
    ones = numpy.ones(len(cells))
    result = milp(ones, integrality=ones, constraints=rules, options={"mip_rel_gap": 0})
    if not result.success:
        raise RuntimeError(result.message)
    return [cell for cell, has_guard in zip(cells, result.x) if has_guard > 0.5]


if __name__ == "__main__":
    board = sys.argv[1].split("/") if len(sys.argv) == 2 else []
    if len(set(map(len, board))) != 1 or not set("".join(board)) <= set(".Xo"):
        sys.exit(__doc__)
    guards = fewest_guards(board)
    print(len(guards), *guards)
