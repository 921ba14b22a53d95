"""Times xscream.spark against Spark's XML source. It runs where bench/spark has installed both."""

import os
import resource
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import pyarrow
from pyspark.sql import DataFrame, SparkSession, functions
from pyspark.sql.types import StructType

import xscream
import xscream.spark
from report.markdown import table

from .plan import CORES, FEEDS, WORK, Feed
from .usage import Seconds, timed

SHORT_TRIALS = 3  # of our sum; all else takes long enough to run once
GOAL = 8
RANGE_MEBIBYTES = (32, 128, 512)
OUTPUT = WORK / "output"
LOOPBACK = "127.0.0.1"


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

    def sum(self, read: Callable[[bool], DataFrame]) -> tuple[Seconds, object]:
        return timed(lambda: totals(read(False)))

    def write(self, read: Callable[[bool], DataFrame]) -> tuple[Seconds, object]:
        seconds, _ = timed(lambda: read(True).write.parquet(str(OUTPUT), mode="overwrite"))
        return seconds, totals(self.amounts(self.spark.read.parquet(str(OUTPUT))))

    def compare(self, job: Callable[[Callable[[bool], DataFrame]], tuple[Seconds, object]], count: int) -> list[str]:
        for read in (self.ours, self.theirs):
            job(partial(read, [self.feed.sample]))
        trials = [job(partial(self.ours, self.feed.parts)) for _ in range(count)]
        peer, answer = job(partial(self.theirs, self.feed.parts))
        if any(own != answer for _, own in trials):
            sys.exit(f"a wrong answer for {self.feed.name}: Spark's source has {answer}, and we have {trials}")
        own = sorted(seconds for seconds, _ in trials)[count // 2]
        ratio = peer.elapsed / own.elapsed
        return [spelled(own), spelled(peer), f"{ratio:.1f}", f"{GOAL}: {'met' if ratio >= GOAL else 'missed'}"]

    def discard(self, split_size: int | None = None) -> None:
        self.ours(self.feed.parts, True, split_size).write.save(format="noop", mode="overwrite")


def totals(amounts: DataFrame) -> object:
    return tuple(amounts.agg(functions.count("*"), functions.sum("amount")).first())


def spelled(seconds: Seconds) -> str:
    return f"{seconds.elapsed:.1f} ({seconds.processor:.1f})"


def speed(spark: SparkSession) -> str:
    rows = []
    for feed in FEEDS:
        contest, name = Contest(spark, feed), f"`{feed.name}`"
        rows.append([name, "Sum a column", *contest.compare(contest.sum, SHORT_TRIALS)])
        rows.append([name, "Write Parquet", *contest.compare(contest.write, 1)])
        rows.append([name, "The same rows, not written", spelled(timed(contest.discard)[0]), "", "", ""])
    shutil.rmtree(OUTPUT)
    mebibytes = round(sum(part.stat().st_size for part in FEEDS[0].parts) / (1 << 20))
    setting = f"Spark {spark.version} and {CORES} cores: seconds for {mebibytes:,} MiB (and those of the processors)."
    return f"{setting}\n\n{table(['Feed', 'Job', 'Ours', 'Spark XML', 'Ratio', 'Goal'], rows, text_columns=2)}"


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
        print({"memory": memory, "speed": speed}[sys.argv[1]](session))
