"""Turns results/ into the tables and plots of the docs. scripts/bench and scripts/results call it.

  store RAW TARGET       keep the JSON of one benchmark run
  show FOLDER SUITE...   print the tables of those suites
  docs                   rewrite the plots, and each table between its two marks
"""
import re
import sys
from pathlib import Path

from measurements import describe_machine, load, store
from plots import plot_all
from tables import headline_table, page_table, resources_table, suite_table

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results"


def generated(name: str) -> str:
    if name == "machine":
        machines = {describe_machine(path) for path in
                    (RESULTS / "bench" / f"{suite}.json" for suite in ("runs", "lone", "large"))}
        return f"Measured on: {'; '.join(sorted(machines))}.\n"
    if name == "headline":
        return headline_table(RESULTS)
    if name == "resources":
        return resources_table(RESULTS)
    return page_table(name, load(RESULTS / "bench" / f"{name}.json"))


def rewrite(page: Path) -> None:
    page.write_text(re.sub(r"(<!-- results: (\w+) -->\n).*?(<!-- end -->)",
                           lambda marks: f"{marks[1]}\n{generated(marks[2])}\n{marks[3]}",
                           page.read_text(), flags=re.DOTALL))


def main(words: list[str]) -> None:
    match words:
        case ["store", raw, target]:
            store(Path(raw), Path(target))
        case ["show", folder, *suites]:
            for name in suites:
                print(f"## {name}\n\n{suite_table(name, load(Path(folder) / f'{name}.json'))}")
        case ["docs"]:
            rewrite(ROOT / "README.md")
            rewrite(ROOT / "docs" / "performance.md")
            plot_all(RESULTS, ROOT / "docs" / "images")
        case _:
            sys.exit(__doc__)


main(sys.argv[1:])
