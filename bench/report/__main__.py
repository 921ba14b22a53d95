"""python -m report RESULTS.json FOLDER writes the pages, their charts and a copy of the results.

They stand in the folder as they do in the project, whose own pages give the text around the figures.
"""

import sys
from collections.abc import Callable
from pathlib import Path

from suite.places import PUBLISHED, ROOT

from . import charts, goals, results, summary, tables, tasks
from .markdown import fill_marked

FULL_PAGES = {"parsing.md": (goals.GOALS, tables.PARTS), "writing.md": (tasks.GOALS, tasks.PARTS)}


def write_page(folder: Path, page: Path, content: Callable[[str], str]) -> None:
    target = folder / page.relative_to(ROOT)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(fill_marked(page.read_text(encoding="utf-8"), content), encoding="utf-8")


def main(source: Path, folder: Path) -> None:
    sections, runs = results.read(source)
    for name, (finders, tabled) in FULL_PAGES.items():
        parts = {
            "goals": goals.report(sections, finders),
            "peer-wins": tables.peer_wins(sections),
            "runs": tables.circumstances({section: runs[section] for section, _ in tabled.values() if section in runs}),
        }
        for part, (section, blocks) in tabled.items():
            parts[part] = "\n\n".join(blocks(sections[section])) if section in sections else "Not measured."
        write_page(folder, PUBLISHED.with_name(name), parts.__getitem__)
        print(parts["goals"], end="\n\n")
    shown = summary.SECTIONS if "workloads" in runs else [*summary.SECTIONS, "throughput"]
    parts = {name: part(sections) for name, part in summary.PARTS.items()}
    parts["runs"] = tables.circumstances({section: runs[section] for section in shown if section in runs})
    for page in (ROOT / "README.md", ROOT / "docs" / "performance.md"):
        write_page(folder, page, parts.__getitem__)
    kept = folder / PUBLISHED.relative_to(ROOT)
    kept.write_bytes(source.read_bytes())
    charts.write(sections, kept.with_name("charts"), folder / "docs" / "charts")
    print(f"The report is {folder / 'docs' / 'performance.md'}, and its full tables are in {kept.parent}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
