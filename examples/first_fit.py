"""A wrong solution, for docs/judge.md: it takes each free cell, and never reconsiders."""
import sys


def first_fit(rows: list[str]) -> int:
    placed = 0
    col_taken = [False] * len(rows)
    for row in rows:
        row_taken = False
        for col, cell in enumerate(row):
            if cell == "X":
                row_taken = col_taken[col] = False
            elif not row_taken and not col_taken[col]:
                row_taken = col_taken[col] = True
                placed += 1
    return placed


words = iter(sys.stdin.read().split())
while side := int(next(words)):
    print(first_fit([next(words) for _ in range(side)]))
