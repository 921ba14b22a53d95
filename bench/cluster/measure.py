"""Times xscream.spark against Spark's XML source. It runs where bench/spark has installed both."""

import os
import resource
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeAlias

import pyarrow
from pyspark.sql import DataFrame, SparkSession, functions
from pyspark.sql.types import StructType

import xscream
import xscream.spark
from feeds.steps import machine
from report.markdown import table

from .plan import CORES, FEEDS, WORK, Feed
from .usage import Seconds, timed

SUM_TRIALS = 5  # of ours; all else takes long enough to run once
PARQUET_SPLIT = 128 << 20
GOAL = 8
RANGE_MEBIBYTES = (32, 128, 512)
OUTPUT = WORK / "output"
LOOPBACK = "127.0.0.1"
COMPARISON = ("Ours", "Spark's source", "Ratio", "Goal")

Read: TypeAlias = Callable[[list[Path], bool], DataFrame]
Outcome: TypeAlias = tuple[Seconds, object]  # the second is the answer


def start_spark() -> SparkSession:
    os.environ |= {"SPARK_LOCAL_IP": LOOPBACK, "PYSPARK_PYTHON": sys.executable}
    settings = {
        "spark.driver.host": LOOPBACK,
        "spark.driver.bindAddress": LOOPBACK,
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
    }
    return SparkSession.builder.master(f"local[{CORES}]").config(map=settings).getOrCreate()


def only(row_type: StructType, path: Sequence[str]) -> StructType:
    member = row_type[path[0]].dataType
    return StructType().add(path[0], only(member, path[1:]) if path[1:] else member)


class Contest:
    """Two ways to read a feed, each of which gives whole records or the one column "amount"."""

    def __init__(self, spark: SparkSession, feed: Feed) -> None:
        self.spark, self.feed = spark, feed
        self.schema = xscream.Schema.load(feed.file(".xsi"))
        self.row_type = self.ours([feed.sample], is_whole=True).schema

    def ours(self, files: list[Path], is_whole: bool, split_size: int | None = None) -> DataFrame:
        columns = None if is_whole else {"amount": self.feed.amount}
        return xscream.spark.read(self.spark, files, self.schema, self.feed.record, columns, split_size)

    def theirs(self, files: list[Path], is_whole: bool) -> DataFrame:
        row_type = self.row_type if is_whole else only(self.row_type, self.feed.amount.split("/"))
        options = {"attributePrefix": "@", "valueTag": "#value", "ignoreNamespace": True, "mode": "FAILFAST"}
        rows = self.spark.read.load(list(map(str, files)), "xml", row_type, rowTag=self.feed.record, **options)
        return rows if is_whole else self.amounts(rows)

    def amounts(self, rows: DataFrame) -> DataFrame:
        return rows.select(functions.col(self.feed.amount.replace("/", ".")).alias("amount"))

    def sum(self, read: Read, files: list[Path]) -> Outcome:
        return timed(lambda: totals(read(files, False)))

    def write(self, read: Read, files: list[Path]) -> Outcome:
        seconds, _ = timed(lambda: read(files, True).write.parquet(str(OUTPUT), mode="overwrite"))
        return seconds, totals(self.amounts(self.spark.read.parquet(str(OUTPUT))))

    def compare(
        self, job: Callable[[Read, list[Path]], Outcome], ours: Read, files: list[Path], count: int
    ) -> list[str]:
        job(ours, [self.feed.sample])
        job(self.theirs, [self.feed.sample])
        trials = [job(ours, files) for _ in range(count)]
        peer, answer = job(self.theirs, files)
        if any(own != answer for _, own in trials):
            sys.exit(f"a wrong answer for {self.feed.name}: Spark's source has {answer}, and we have {trials}")
        own = sorted(seconds for seconds, _ in trials)[count // 2]
        ratio = peer.elapsed / own.elapsed
        return [spelled(own), spelled(peer), f"{ratio:.1f}", f"{GOAL}: {'met' if ratio >= GOAL else 'missed'}"]

    def discard(self, split_size: int) -> None:
        self.ours(self.feed.parts, True, split_size).write.save(format="noop", mode="overwrite")


def totals(amounts: DataFrame) -> object:
    return tuple(amounts.agg(functions.count("*"), functions.sum("amount")).first())


def spelled(seconds: Seconds) -> str:
    return f"{seconds.elapsed:.1f} ({seconds.processor:.1f})"


def sums(spark: SparkSession) -> str:
    rows = []
    for feed in FEEDS:
        contest = Contest(spark, feed)
        for files in (feed.parts, [feed.whole]):
            rows.append([f"`{feed.name}`", len(files), *contest.compare(contest.sum, contest.ours, files, SUM_TRIALS)])
    mebibytes = round(FEEDS[0].whole.stat().st_size / (1 << 20))
    setting = f"Seconds for {mebibytes:,} MiB, with Spark {spark.version} on {CORES} cores of {machine()}."
    return f"{setting}\n\n{table(['Sum of a column', 'Files', *COMPARISON], rows)}"


def parquet(spark: SparkSession) -> str:
    rows = []
    for feed in FEEDS:
        contest = Contest(spark, feed)
        figures = contest.compare(contest.write, partial(contest.ours, split_size=PARQUET_SPLIT), feed.parts, 1)
        rows.append([f"`{feed.name}`", *figures, spelled(timed(partial(contest.discard, PARQUET_SPLIT))[0])])
    shutil.rmtree(OUTPUT)
    return table(["Whole records to Parquet", *COMPARISON, "Ours, not written"], rows)


def peak_of_workers(spark: SparkSession) -> str:
    """Workers are reused, so this is the most since they started."""

    def report(batches: Iterator[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        for _ in batches:
            yield pyarrow.record_batch({"peak": [resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]})

    peaks = spark.range(4 * CORES, numPartitions=4 * CORES).mapInArrow(report, "peak long").collect()
    return f"{max(row.peak for row in peaks) / 1000:.0f} MB"


def memory(spark: SparkSession) -> str:
    contests = [Contest(spark, feed) for feed in FEEDS]
    peaks = [peak_of_workers(spark)]
    for mebibytes in RANGE_MEBIBYTES:
        for contest in contests:
            contest.discard(mebibytes << 20)
        peaks.append(peak_of_workers(spark))
    return table(["Range", "None yet", *(f"{size} MiB" for size in RANGE_MEBIBYTES)], [["Both feeds", *peaks]])


if __name__ == "__main__":
    with start_spark() as session:
        print({"sum": sums, "parquet": parquet, "memory": memory}[sys.argv[1]](session))
