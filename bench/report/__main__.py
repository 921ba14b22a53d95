"""python -m report RESULTS.json FOLDER writes the page, its charts and a copy of the results into the folder."""

import sys
from pathlib import Path

from suite.places import ROOT

from . import charts, goals, results, tables
from .markdown import fill_marked


def main(source: Path, folder: Path) -> None:
    sections, runs = results.read(source)
    parts = {
        "goals": goals.report(sections),
        "peer-wins": tables.peer_wins(sections),
        "runs": tables.circumstances(runs),
    }
    for name, (section, blocks) in tables.PARTS.items():
        parts[name] = "\n\n".join(blocks(sections[section])) if section in sections else "Not measured."
    page = folder / "performance.md"
    page.write_text(fill_marked((ROOT / "docs" / page.name).read_text(), parts.__getitem__))
    (folder / source.name).write_bytes(source.read_bytes())
    charts.write(sections, folder / "charts")
    print(f"{parts['goals']}\n\nThe whole report is {page}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
