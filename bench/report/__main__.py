"""python -m report RESULTS.json FOLDER writes the pages, their charts and a copy of the results into the folder."""

import sys
from pathlib import Path

from suite.places import ROOT

from . import charts, goals, results, tables, tasks
from .markdown import fill_marked

PAGES = {"performance.md": (goals.GOALS, tables.PARTS), "performance-writing.md": (tasks.GOALS, tasks.PARTS)}


def main(source: Path, folder: Path) -> None:
    sections, runs = results.read(source)
    for name, (finders, tabled) in PAGES.items():
        own_runs = {section: runs[section] for section, _ in tabled.values() if section in runs}
        if not own_runs:
            continue
        parts = {
            "goals": goals.report(sections, finders),
            "peer-wins": tables.peer_wins(sections),
            "runs": tables.circumstances(own_runs),
        }
        for part, (section, blocks) in tabled.items():
            parts[part] = "\n\n".join(blocks(sections[section])) if section in sections else "Not measured."
        (folder / name).write_text(fill_marked((ROOT / "docs" / name).read_text(), parts.__getitem__))
        print(f"{parts['goals']}\n\nThe whole report is {folder / name}\n")
    (folder / source.name).write_bytes(source.read_bytes())
    charts.write(sections, folder / "charts")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
