"""A short campaign. `python3 -m differential` runs a long one."""

from pathlib import Path

import pytest

from .campaign import Settings, run


@pytest.mark.parametrize(("seeds", "cc"), [(range(90), ("tcc",)), (range(90, 105), ("cc", "-O0"))], ids=["tcc", "cc"])
def test_agrees_with_xerces(seeds: range, cc: tuple[str, ...], tmp_path: Path) -> None:
    report = run(seeds, Settings(keep=tmp_path, documents=40, cc=cc))
    assert not report.disagreements, "\n".join(report.disagreements)
    # A generator that drifts to one verdict would test little.
    assert report.counts["valid documents"] > 10 * len(seeds)
    assert report.counts["invalid documents"] > 10 * len(seeds)
