"""Reads and validates XML on Apache Spark. Executors need this package, and neither Java nor the schema's files."""

import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar, Unpack

import pyarrow
import pyarrow.fs

from .._reader import OnInvalid, Options, Output, Request
from .._schema import OnError, Schema, _chosen
from ._files import Paths, find_files
from ._jobs import ErrorJob, RowJob
from ._plan import checked_split_size, cut_tasks, usual_split_size, whole_tasks

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

__all__ = ["read", "validate"]

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


def read(
    spark: "SparkSession",
    path: Paths,
    schema: Schema,
    record: str,
    columns: Sequence[str] | Mapping[str, str] | None = None,
    split_size: int | None = None,
    *,
    types: Mapping[str, str | pyarrow.DataType] | None = None,
    on_invalid: OnInvalid = "fail",
    on_error: OnError | None = None,
    file_column: str | None = None,
    filesystem: pyarrow.fs.FileSystem | None = None,
    **options: Unpack[Options],
) -> "DataFrame":
    """The rows of `schema.read_arrow`, from files, folders or globs. A task takes about `split_size` bytes.

    Each record is validated. What spans records is left to `validate`. If any file is to be cut, this call runs the
    job that finds the cuts. `on_error` and `on_skip` run on the executors.
    """
    with_skips = options.get("on_skip") is not None
    request = Request(Output.ROWS, options, on_invalid, record, _chosen(columns), types or {}, with_skips=with_skips)
    job = RowJob.of(schema, request, on_error, file_column)
    row_type = job.row_type()
    files = find_files(path, filesystem)
    cores = spark.sparkContext.defaultParallelism
    split_size = usual_split_size(files, cores) if split_size is None else checked_split_size(split_size)
    tasks = cut_tasks(job, files, split_size, lambda work, each: _collect(spark, work, each), cores)
    return _frame(spark, job.run, tasks, row_type)


def validate(
    spark: "SparkSession",
    path: Paths,
    schema: Schema,
    *,
    filesystem: pyarrow.fs.FileSystem | None = None,
    **options: Unpack[Options],
) -> "DataFrame":
    """A row for each of `schema.errors`, with the attributes of a ValidationError. No file is cut."""
    job = ErrorJob.of(schema, options)
    files = find_files(path, filesystem)
    tasks = whole_tasks(files, usual_split_size(files, spark.sparkContext.defaultParallelism))
    return _frame(spark, job.run, tasks, job.row_type())


def _frame(
    spark: "SparkSession",
    work: Callable[[_Task], Iterator[pyarrow.RecordBatch]],
    tasks: Sequence[_Task],
    row_type: pyarrow.Schema,
) -> "DataFrame":
    """A partition for each task. Every executor gets all tasks, and unpickles only its own."""
    from pyspark import cloudpickle
    from pyspark.sql.pandas.types import from_arrow_schema

    pickled = [cloudpickle.dumps(task) for task in tasks]  # A file system may be a class of the user's script.

    def run(numbers: Iterator[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        for number in [number for batch in numbers for number in batch[0].to_pylist()]:
            yield from work(pickle.loads(pickled[number]))

    partitions = spark.range(len(tasks), numPartitions=len(tasks))
    return partitions.mapInArrow(run, from_arrow_schema(row_type, prefer_timestamp_ntz=True))


def _collect(spark: "SparkSession", work: Callable[[_Task], _Result], tasks: Sequence[_Task]) -> list[_Result]:
    row_type = pyarrow.schema({"result": pyarrow.binary()})

    def run(task: _Task) -> Iterator[pyarrow.RecordBatch]:
        yield pyarrow.record_batch([[pickle.dumps(work(task))]], row_type)

    return [pickle.loads(row.result) for row in _frame(spark, run, tasks, row_type).collect()]
