"""The Markdown tables of the docs, each from files in results/."""
import csv
import math
import statistics
from collections.abc import Iterable
from pathlib import Path

from measurements import LIBRARIES, Measurement, Suite, fastest_of, load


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


def compare(measurement: Measurement, reference: Measurement | None) -> str:
    """The time for an item, and the speed as a multiple of the reference's."""
    if measurement.error:
        return measurement.error
    time = duration(1 / measurement.rate)
    if reference is None or reference is measurement:
        return f"{time} ±{measurement.spread:.0%}"
    ratio = measurement.rate / reference.rate
    spread = math.hypot(measurement.spread, reference.spread)
    return f"{time}, **{figure(ratio, 3 if ratio >= 1 else 2)}×** ±{spread:.0%}"


def grid(suite: Suite, references: tuple[str, ...], corner: str = "", by_case: bool = False,
         shown: tuple[str, ...] = ()) -> str:
    """A row for each contender and a column for each case, or the other way round."""
    names = shown or tuple(dict.fromkeys(name for case in suite.values() for name in case))
    rows = [[corner, *names]]
    for title, case in suite.items():
        reference = fastest_of(case, references)
        rows.append([title] + [compare(case[name], reference) if name in case else ""
                               for name in names])
    return markdown(rows if by_case else [list(column) for column in zip(*rows)])


def threads_table(suite: Suite) -> str:
    case = suite["sweep-6x6"]
    return markdown([["threads", "a layout", "the sweep's own share"]] + [
        [threads, compare(measurement, case["1"]),
         f"{statistics.median(measurement.own_shares):.1%}"]
        for threads, measurement in case.items()])


def suite_table(name: str, suite: Suite) -> str:
    if name == "threads":
        return threads_table(suite)
    if name == "surveys":
        commands = {f"`{words}`": case for words, case in suite.items()}
        return grid(commands, ("baseline",), "`firenet survey`", by_case=True)
    if name in ("masks", "middle", "single"):
        return grid(suite, ("words", "arrays"), by_case=True)
    return grid(suite, LIBRARIES if name == "large" else ("baseline",), by_case=name == "large")


def page_table(name: str, suite: Suite) -> str:
    """The part of a suite that the docs show."""
    if name == "large":
        walls = {title.split("-")[1]: case for title, case in suite.items()}
        return grid(walls, LIBRARIES, "walls", True, ("push-relabel", "matching", *LIBRARIES))
    if name in ("masks", "middle", "single", "surveys"):
        return suite_table(name, suite)
    shapes = {title: suite[title] for title in ("4x4", "6x6", "8x8", "4x16")}
    return grid(shapes, ("baseline",),
                shown=("automaton", "profile-dp", "bitsliced", "matching", "baseline", "btf"))


def read_commands(results: Path) -> dict[str, tuple[float, float]]:
    """For each command, its median time in seconds and its highest peak in MiB."""
    runs: dict[str, list[dict[str, str]]] = {}
    for part in ("sweeps", "surveys", "searches", "proofs", "tables", "census", "resources"):
        for run in csv.DictReader((results / "resources" / f"{part}.csv").read_text().splitlines()):
            runs.setdefault(run["command"], []).append(run)
    return {command: (statistics.median(float(run["seconds"]) for run in each),
                      max(int(run["peak_kib"]) for run in each) / 1024)
            for command, each in runs.items()}


def resources_table(results: Path) -> str:
    return markdown([["command", "time", "peak memory"]] + [
        [f"`firenet {command}`", f"{seconds:.2f} s", f"{figure(peak)} MiB"]
        for command, (seconds, peak) in read_commands(results).items()])


def headline_table(results: Path) -> str:
    def versus(suite: str, title: str, name: str, peers: tuple[str, ...]) -> list[str]:
        case = load(results / "bench" / f"{suite}.json")[title]
        peer = fastest_of(case, peers)
        assert peer is not None
        return [duration(1 / case[name].rate), f"{figure(case[name].rate / peer.rate, 2)}×"]

    baseline, words = ("baseline",), ("words",)
    many, one = "many", "one"
    return markdown([
        ["work", "boards a call", "time", "against its peer"],
        ["A 6x6 layout among consecutive ones", many,
         *versus("runs", "6x6", "automaton", baseline)],
        ["A random 6x6 layout", many, *versus("lone", "6x6", "automaton", baseline)],
        ["A random 8x8 layout", many, *versus("lone", "8x8", "matching", baseline)],
        ["An 8x8 board with holes", many,
         *versus("masks", "8x8, walls 0.2, holes 0.2", "matching", words)],
        ["A 15x15 board, a fifth of it walls", many,
         *versus("masks", "15x15, walls 0.2", "matching", words)],
        ["A 50x50 board, a twentieth of it walls", many,
         *versus("middle", "50x50, walls 0.05", "matching", ("arrays",))],
        ["A 100x100 board, a twentieth of it walls", many,
         *versus("middle", "100x100, walls 0.05", "push-relabel", ("arrays",))],
        ["A 9x9 board, a fifth of it walls", one,
         *versus("single", "9x9, walls 0.2", "default", words)],
        ["A 2000x2000 board, a fifth of it walls", one,
         *versus("large", "2000-0.2", "push-relabel", LIBRARIES)],
        ["Sweeping all 2^42 layouts of 6x7 with two solvers, on two cores", many,
         duration(read_commands(results)["sweep 6x7 --solvers automaton,profile-dp"][0]), ""]])
