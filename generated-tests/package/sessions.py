"""Real Spark, which listens only on loopback and has no web pages. It tries each task twice."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pyspark
from pyspark.sql import SparkSession

from support.processes import run

_HOME = Path(pyspark.__file__).parent
_LOOPBACK = "127.0.0.1"
_QUICK_JAVA = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
_SETTINGS = f"""\
spark.ui.enabled false
spark.ui.showConsoleProgress false
spark.driver.host {_LOOPBACK}
spark.driver.bindAddress {_LOOPBACK}
spark.driver.extraJavaOptions {_QUICK_JAVA}
spark.executor.extraJavaOptions {_QUICK_JAVA}
spark.sql.session.timeZone Asia/Tokyo
spark.task.maxFailures 2
"""


def variables_for_spark(folder: Path) -> dict[str, str]:
    (folder / "spark-defaults.conf").write_text(_SETTINGS)
    return {
        "SPARK_HOME": str(_HOME),
        "SPARK_CONF_DIR": str(folder),
        "SPARK_LOCAL_IP": _LOOPBACK,
        "PYSPARK_PYTHON": sys.executable,
        "PYTHONWARNINGS": "ignore::FutureWarning",
    }


@contextmanager
def _session(master: str, settings: dict[str, str]) -> Iterator[SparkSession]:
    """PySpark would keep its JVM for the next session, with the settings of this one."""
    try:
        with SparkSession.builder.master(master).config(map=settings).getOrCreate() as session:
            yield session
    finally:
        gateway = pyspark.SparkContext._gateway
        pyspark.SparkContext._gateway = pyspark.SparkContext._jvm = None
        if gateway:
            gateway.shutdown()
            gateway.proc.communicate()  # The JVM ends with its standard input.


@contextmanager
def local_mode(folder: Path) -> Iterator[SparkSession]:
    with _session("local[2,2]", {"spark.local.dir": str(folder)}) as session:
        yield session


def _start_executor(context: pyspark.SparkContext, number: int, folder: Path) -> subprocess.Popen[bytes]:
    settings = context.getConf()
    options = {
        "--driver-url": f"spark://CoarseGrainedScheduler@{_LOOPBACK}:{settings.get('spark.driver.port')}",
        "--app-id": context.applicationId,
        "--executor-id": str(number),
        "--bind-address": _LOOPBACK,
        "--hostname": _LOOPBACK,
        "--cores": "1",
    }
    command: list[str | Path] = [
        _HOME / "bin" / "spark-class",
        "org.apache.spark.executor.CoarseGrainedExecutorBackend",
    ]
    command += [word for option in options.items() for word in option]
    variables = os.environ | {"SPARK_EXECUTOR_OPTS": settings.get("spark.executor.extraJavaOptions")}
    return subprocess.Popen(command, cwd=folder, env=variables)


@contextmanager
def separate_executors(folder: Path) -> Iterator[SparkSession]:
    """Two, each a JVM with another working directory than the driver's."""
    classes = folder / "classes"
    run(
        "javac", "-proc:none", "-cp", _HOME / "jars" / "*", "-d", classes, Path(__file__).with_name("OwnExecutors.java")
    )
    services = classes / "META-INF" / "services"
    services.mkdir(parents=True)
    (services / "org.apache.spark.scheduler.ExternalClusterManager").write_text("OwnExecutors\n")
    settings = {"spark.local.dir": str(folder), "spark.driver.extraClassPath": str(classes)}
    with ExitStack() as executors, _session("local-executors", settings) as session:
        for number in range(2):
            executor = executors.enter_context(_start_executor(session.sparkContext, number, classes))
            executors.callback(executor.terminate)
        yield session
