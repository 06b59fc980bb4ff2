"""The Markdown tables of the docs, each from files in results/."""
import csv
import math
import statistics
from collections.abc import Callable, Iterable
from pathlib import Path

from measurements import PEERS, Measurement, Suite, fastest_of, load


def markdown(rows: Iterable[list[str]]) -> str:
    header, *body = rows
    rule = ["---"] + ["---:"] * (len(header) - 1)
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, rule, *body])


def figure(value: float, digits: int = 3) -> str:
    decimals = digits - 1 - math.floor(math.log10(value))
    return f"{round(value, decimals):,.{max(decimals, 0)}f}"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{figure(seconds / size)} {unit}"
    return f"{figure(seconds / 1e-9)} ns"


def compare(measurement: Measurement, reference: Measurement | None, items: float) -> str:
    """The time for so many items, and the speed as a multiple of the reference's."""
    if measurement.error:
        return measurement.error
    time = duration(items / measurement.rate)
    if reference is None or reference is measurement:
        return f"{time} ±{measurement.spread:.0%}"
    ratio = measurement.rate / reference.rate
    spread = math.hypot(measurement.spread, reference.spread)
    return f"{time}, **{figure(ratio, 3 if ratio >= 1 else 2)}×** ±{spread:.0%}"


def grid(suite: Suite, references: tuple[str, ...], corner: str, by_case: bool = False,
         items: Callable[[str], float] = lambda case: 1) -> str:
    """A row for each contender and a column for each case, or the other way round."""
    names = list(dict.fromkeys(name for case in suite.values() for name in case))
    rows = [[corner, *names]]
    for title, case in suite.items():
        reference = fastest_of(case, references)
        rows.append([title] + [compare(case[name], reference, items(title)) if name in case else ""
                               for name in names])
    return markdown(rows if by_case else [list(column) for column in zip(*rows)])


def cells_of(case: str) -> float:
    side = int(case.split("-")[0])
    return side * side


def threads_table(suite: Suite) -> str:
    case = suite["sweep-6x6"]
    return markdown([["threads", "a layout", "the sweep's own share"]] + [
        [threads, compare(measurement, case["1"], 1),
         f"{statistics.median(measurement.own_shares):.1%}"]
        for threads, measurement in case.items()])


def growth_table(suite: Suite) -> str:
    rows = [["wall density", "316 to 1000 a side", "1000 to 3163 a side"]]
    for density in (case.split("-")[1] for case in suite if case.startswith("3163-")):
        times = [side * side / suite[f"{side}-{density}"]["push-relabel"].rate
                 for side in (316, 1000, 3163)]
        rows.append([density] + [f"{figure(b / a, 2)}×" for a, b in zip(times, times[1:])])
    return markdown(rows)


def suite_table(name: str, suite: Suite) -> str:
    if name == "threads":
        return threads_table(suite)
    if name == "large":
        return grid(suite, PEERS, "side and walls", by_case=True, items=cells_of)
    return grid(suite, ("baseline",) if name == "census" else ("btf",), "")


def read_commands(results: Path) -> dict[str, tuple[float, float]]:
    """For each command, its median time in seconds and its highest peak in MiB."""
    runs: dict[str, list[dict[str, str]]] = {}
    for run in csv.DictReader((results / "resources" / "commands.csv").read_text().splitlines()):
        runs.setdefault(run["command"], []).append(run)
    return {command: (statistics.median(float(run["seconds"]) for run in each),
                      max(int(run["peak_kib"]) for run in each) / 1024)
            for command, each in runs.items()}


def resources_table(results: Path) -> str:
    return markdown([["command", "time", "peak memory"]] + [
        [f"`firenet {command}`", f"{seconds:.2f} s", f"{figure(peak)} MiB"]
        for command, (seconds, peak) in read_commands(results).items()])


def headline_table(results: Path) -> str:
    def versus_peers(suite: str, title: str, name: str, items: float = 1) -> list[str]:
        case = load(results / "bench" / f"{suite}.json")[title]
        peer = fastest_of(case, PEERS)
        return [duration(items / case[name].rate),
                f"{figure(case[name].rate / peer.rate, 2)}×" if peer else ""]

    def command(words: str) -> list[str]:
        return [duration(read_commands(results)[words][0]), ""]

    return markdown([
        ["work", "time", "against the fastest library"],
        ["A 6x6 layout in a run, `automaton`", *versus_peers("runs", "6x6", "automaton")],
        ["A 6x6 layout in a run, `bitsliced`", *versus_peers("runs", "6x6", "bitsliced")],
        ["A random 6x6 layout, `automaton`", *versus_peers("lone", "6x6", "automaton")],
        ["A 2000x2000 board, a tenth walls, `push-relabel`",
         *versus_peers("large", "2000-0.1", "push-relabel", 2000**2)],
        ["Cross-validating all 2^36 layouts of 6x6, on two cores",
         *command("sweep 6 --solvers automaton,bitsliced")],
        ["Counting all 2^100 layouts of 10x10, on two cores", *command("census 10")]])
