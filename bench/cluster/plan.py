"""The feeds that Spark reads, and where their files are."""

from dataclasses import dataclass
from pathlib import Path

from feeds.plan import ROOT, SHARED

WORK = ROOT / "build" / "bench" / "spark"
CORES = 2


@dataclass(frozen=True)
class Feed:
    name: str
    schema: Path
    maker: tuple[str | Path, ...]  # a command that takes --size and -o
    repeated: str  # the tag of the elements that make it long
    record: str
    amount: str  # the path of the column to sum

    def file(self, suffix: str) -> Path:
        return WORK / f"{self.name}{suffix}"

    @property
    def sample(self) -> Path:
        return self.file(".xml")

    @property
    def whole(self) -> Path:
        return self.file("-whole.xml")

    @property
    def parts(self) -> list[Path]:
        """The same records in a file for each core, since Spark's own source gives each file to one task."""
        return [self.file(f"-{core}.xml") for core in range(CORES)]


FEEDS = [
    Feed(
        "orders",
        ROOT / "schemas" / "workloads" / "orders.xsd",
        (ROOT / "tools" / "generate-workload", "orders", "--style", "pretty", "--seed", "1"),
        repeated="order",
        record="order",
        amount="total",
    ),
    Feed(
        "saft",
        SHARED / "feeds" / "saft" / "schema" / "saft.xsd",
        (SHARED / "grow", "saft"),
        repeated="n1:Transaction",
        record="Line",
        amount="DebitAmount/Amount",
    ),
]
