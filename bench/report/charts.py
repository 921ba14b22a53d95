"""The SVG charts. Whiskers are confidence intervals."""

from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from suite.corpora import TITLES
from suite.plan import ARRAY_LENGTHS, ARRAYS, OURS, PEERS, WORKLOADS

from . import summary
from .results import Estimate, Section, number
from .tables import title

COLOURS = {"objects": "#0072b2", "pugixml": "#e69f00", "expat": "#009e73", "libxml2-xsd": "#cc79a7"}
LEGEND = {
    "objects": "xscream: validated, typed structs",
    "pugixml": "pugixml: unchecked tree",
    "expat": "Expat: events",
    "libxml2-xsd": "libxml2: validated events",
}
STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "xscream",  # the same figures give the same file
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def bars(draw: Any, places: list[float], estimates: list[Estimate], whisker: str, **style: Any) -> None:
    values = [each.value for each in estimates]
    drawn = draw(places, values, **{whisker: [each.value * each.error for each in estimates]}, ecolor="#555", **style)
    drawn[0].axes.bar_label(drawn, [number(value) for value in values], fontsize=7, padding=2)


def real(sections: dict[str, Section]) -> Any:
    names, grown = summary.families(sections), summary.grown_rows(sections)
    large = [summary.ratio([grown[name]] if name in grown else [], "pugixml") for name in names]
    small = [summary.ratio(summary.published_rows(sections, name), "pugixml") for name in names]
    series = [
        each for each in (("8 MB", COLOURS["objects"], large), ("as published", "#9cc9e3", small)) if any(each[2])
    ]
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    axes = figure.subplots()
    for index, (label, colour, ratios) in enumerate(series):
        shift = (index - (len(series) - 1) / 2) * 0.4
        places = [place + shift for place, ratio in enumerate(ratios) if ratio]
        bars(axes.bar, places, [ratio for ratio in ratios if ratio], "yerr", width=0.38, color=colour, label=label)
    axes.axhline(1, color=COLOURS["pugixml"], linewidth=1.2, zorder=0, label=LEGEND["pugixml"])
    axes.set_xticks(range(len(names)), [TITLES.get(name, name) for name in names], rotation=25, ha="right")
    axes.set_ylabel("Validated structs: times as fast as pugixml")
    axes.margins(x=0.01)
    figure.legend(loc="outside upper center", ncols=len(series) + 1)
    return figure


def throughput(section: Section) -> Any:
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    axes = figure.subplots()
    for index, (contender, colour) in enumerate(COLOURS.items()):
        speeds = [section[f"{name}/pretty/16M"][contender].speed for name in WORKLOADS]
        places = [place + (index - 1.5) * 0.22 for place in range(len(WORKLOADS))]
        bars(axes.bar, places, speeds, "yerr", width=0.21, color=colour, label=LEGEND[contender])
    axes.set_xticks(range(len(WORKLOADS)), WORKLOADS)
    axes.set_ylabel("MB/s on 16 MB, one thread")
    axes.legend(loc="upper left")
    return figure


def messages(section: Section) -> Any:
    row = section["orders/pretty/1K"]
    names = sorted((name for name in OURS + PEERS if name != "scan"), key=lambda name: row[name].speed.value)
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    colours = [COLOURS["objects"] if name in OURS else "#999" for name in names]
    bars(axes.barh, list(range(len(names))), [row[name].speed for name in names], "xerr", color=colours)
    axes.set_yticks(range(len(names)), [f"xscream, {title(name)}" if name in OURS else title(name) for name in names])
    axes.set_xlabel("MB/s on different orders of 1 KB in turn")
    axes.margins(x=0.1)
    return figure


def arrays(section: Section) -> Any:
    figure = Figure(figsize=(10, 3), layout="constrained")
    panels = figure.subplots(ncols=len(ARRAYS), sharey=True)
    for axes, root in zip(panels, ARRAYS, strict=True):
        for contender, colour in COLOURS.items():
            times = [section[f"{root}, {length:,}"][contender].time.value * 1e9 / length for length in ARRAY_LENGTHS]
            axes.loglog(ARRAY_LENGTHS, times, marker="o", markersize=3, color=colour, label=LEGEND[contender])
        axes.set(title=root, xlabel="items", xticks=ARRAY_LENGTHS)
    panels[0].set_ylabel("ns for each item")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=len(COLOURS))
    return figure


def write(sections: dict[str, Section], folder: Path, manual: Path) -> None:
    folder.mkdir(exist_ok=True)
    manual.mkdir(exist_ok=True)
    with matplotlib.rc_context(STYLE):
        if summary.families(sections):
            real(sections).savefig(manual / "real.svg", metadata={"Date": None})
        for name, chart in {"throughput": throughput, "messages": messages, "probes": arrays}.items():
            if name in sections:
                chart(sections[name]).savefig(folder / f"{chart.__name__}.svg", metadata={"Date": None})
