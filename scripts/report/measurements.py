"""Google Benchmark's JSON, as rates and ratios."""
import json
import statistics
from dataclasses import dataclass, field
from pathlib import Path

LIBRARIES = ("btf", "igraph")
PEERS = ("baseline", *LIBRARIES)


@dataclass
class Measurement:
    """The repetitions of one benchmark, in items a second."""
    rates: list[float] = field(default_factory=list)
    own_shares: list[float] = field(default_factory=list)
    error: str = ""

    @property
    def rate(self) -> float:
        return statistics.median(self.rates)

    @property
    def spread(self) -> float:
        """The median distance from the median, as a share of it."""
        return statistics.median(abs(rate - self.rate) for rate in self.rates) / self.rate


Case = dict[str, Measurement]
Suite = dict[str, Case]


def store(raw: Path, target: Path) -> None:
    """Keeps the repetitions and their medians, one a line, and drops what names the machine."""
    run = json.loads(raw.read_text())
    context = {key: value for key, value in run["context"].items()
               if key not in ("host_name", "executable", "library_build_type")}
    entries = sorted((entry for entry in run["benchmarks"]
                      if entry.get("aggregate_name", "median") == "median"),
                     key=lambda entry: int(entry["family_index"]))
    lines = ",\n".join(json.dumps(entry) for entry in entries)
    target.write_text(f'{{"context": {json.dumps(context)},\n"benchmarks": [\n{lines}\n]}}\n')


def load(path: Path) -> Suite:
    suite: Suite = {}
    for entry in json.loads(path.read_text())["benchmarks"]:
        if entry["run_type"] != "iteration":
            continue
        _, case, contender = entry["name"].split("/")[:3]
        measurement = suite.setdefault(case, {}).setdefault(contender, Measurement())
        if entry.get("error_occurred"):
            measurement.error = entry["error_message"]
            continue
        measurement.rates.append(entry["items_per_second"])
        if "own_share" in entry:
            measurement.own_shares.append(entry["own_share"])
    return suite


def describe_machine(path: Path) -> str:
    context = json.loads(path.read_text())["context"]
    return (f"{context['cpu']}, {context['num_cpus']} cores, vector target "
            f"{context['vector_target']}, {context['compiler']}")


def ranked(case: Case) -> Case:
    """One wrong repetition is enough to leave a contender out."""
    return {name: measurement for name, measurement in case.items() if not measurement.error}


def fastest_of(case: Case, names: tuple[str, ...]) -> Measurement | None:
    found = [measurement for name, measurement in ranked(case).items() if name in names]
    return max(found, key=lambda measurement: measurement.rate) if found else None
