"""The plots of the docs, each from files in results/."""
import csv
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from measurements import PEERS, Case, Suite, load, ranked

# The same data then gives the same file, and its text stays text.
matplotlib.rcParams.update({"svg.hashsalt": "firenet", "svg.fonttype": "none", "font.size": 10,
                            "axes.spines.top": False, "axes.spines.right": False})


def save(figure: Any, path: Path) -> None:
    figure.savefig(path, metadata={"Date": None, "Creator": None}, facecolor="white")


def draw_rates(axes: Any, case: Case, title: str) -> None:
    bars = sorted(ranked(case).items(), key=lambda bar: bar[1].rate)
    for place, (name, measurement) in enumerate(bars):
        colour = "#bbbbbb" if name == "memset" else "#e69f00" if name in PEERS else "#0072b2"
        slowest, fastest = min(measurement.rates), max(measurement.rates)
        axes.barh(place, measurement.rate, color=colour)
        axes.plot([slowest, fastest], [place, place], color="black")
    axes.set_yticks(range(len(bars)), [name for name, _ in bars])
    axes.set(xscale="log", xlim=(1e3, 1e12), xlabel="layouts a second, on one thread", title=title)
    axes.grid(axis="x", alpha=0.3)


def plot_layouts(runs: Suite, lone: Suite, path: Path) -> None:
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    left, right = figure.subplots(1, 2)
    draw_rates(left, runs["6x6"], "Runs of 6x6 layouts")
    draw_rates(right, lone["6x6"], "Lone random 6x6 layouts")
    save(figure, path)


def read_counts(path: Path, side: int) -> list[dict[str, int]]:
    rows = [{key: int(value) for key, value in row.items()}
            for row in csv.DictReader(path.read_text().splitlines())]
    return [row for row in rows if row["rows"] == row["cols"] == side]


def plot_distributions(census: Path, path: Path) -> None:
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    linear, logarithmic = figure.subplots(1, 2)
    for side in range(4, 11):
        rows = read_counts(census, side)
        shares = [row["count"] / 2**(side**2) for row in rows]
        for axes in (linear, logarithmic):
            axes.plot([row["answer"] for row in rows], shares, ".-", label=f"{side}x{side}")
    linear.set(xlabel="answer (blockhouses)", ylabel="share of layouts", xlim=(0, 35))
    logarithmic.set(xlabel="answer (blockhouses)", ylabel="share of layouts", yscale="log")
    linear.legend()
    save(figure, path)


def plot_density(by_walls: Path, path: Path) -> None:
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    densities = [step / 50 for step in range(51)]
    for side in range(8, 2, -1):
        rows = read_counts(by_walls, side)
        means = [sum(row["answer"] * row["count"] * p**row["walls"]
                     * (1 - p)**(side**2 - row["walls"]) for row in rows) for p in densities]
        axes.plot(densities, means, label=f"{side}x{side}")
    axes.set(xlabel="probability that a cell is a wall", ylabel="mean answer (blockhouses)",
             xlim=(0, 1), ylim=(0, None))
    axes.grid(alpha=0.3)
    axes.legend()
    save(figure, path)


def plot_all(results: Path, images: Path) -> None:
    bench = results / "bench"
    plot_layouts(load(bench / "runs.json"), load(bench / "lone.json"), images / "layouts.svg")
    plot_distributions(results / "census" / "answers.csv", images / "distributions.svg")
    plot_density(results / "census" / "by-walls.csv", images / "density.svg")
