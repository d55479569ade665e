#!/usr/bin/env python3
"""Times `chorus spark` and spark_lexrank.py on one standalone cluster: a master and two workers, on loopback.

Run it with the Python that has pyspark, pandas, pyarrow and psutil. CPU time is that of every process of the cluster.

usage: spark_speed.py CHORUS INPUT...      each a CSV or Parquet file, or a folder named like one
"""
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

HERE = Path(__file__).parent
CORES_PER_WORKER = max(1, (os.cpu_count() or 2) // 2)
SETTINGS = ["--conf", "spark.ui.enabled=false", "--conf", "spark.executor.memory=2g"]


@contextmanager
def daemon(folder: Path, ready: str, name: str, *args: str) -> Iterator[str]:
    """Runs a class of Spark's, and gives what follows `ready` in its log."""
    command = ["spark-class", f"org.apache.spark.deploy.{name}", "--host", "127.0.0.1", "--port", "0", "--webui-port", "0", *args]
    with tempfile.NamedTemporaryFile(dir=folder) as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            while ready not in (said := Path(log.name).read_text()):
                if process.poll() is not None:
                    sys.exit(said)
                time.sleep(0.5)
            yield said.split(ready)[1].split("\n")[0]
        finally:
            process.terminate()


def measure(command: list[str], out: Path) -> str:
    """Samples the CPU time of this script's descendants, since Spark does not wait for all of its own."""
    seen: dict[psutil.Process, float] = {}

    def cpu() -> float:
        for process in psutil.Process().children(recursive=True):
            try:
                seen[process] = sum(process.cpu_times()[:2])
            except psutil.NoSuchProcess:
                pass
        return sum(seen.values())

    before, start = cpu(), time.perf_counter()
    with tempfile.TemporaryFile() as log, subprocess.Popen(command, stdout=log, stderr=log) as run:
        while run.poll() is None:
            cpu()
            time.sleep(0.2)
        wall = time.perf_counter() - start
        if run.returncode:
            log.seek(0)
            sys.exit(log.read()[-4000:].decode(errors="replace"))
    products = sum(part.read_bytes().count(b"\n") for part in out.glob("part-*"))
    return f"{wall:.0f} s | {cpu() - before:.0f} s | {products}"


def main(chorus: str, *inputs: str) -> None:
    os.environ.update(
        PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", PYSPARK_PYTHON=sys.executable,
        SPARK_LOCAL_IP="127.0.0.1", SPARK_MASTER_OPTS="-Dspark.master.rest.enabled=false",
    )
    with tempfile.TemporaryDirectory() as name, daemon(Path(name), "Starting Spark master at ", "master.Master") as master:
        worker = (Path(name), "Successfully registered", "worker.Worker", "--cores", str(CORES_PER_WORKER), "--memory", "2g")
        with daemon(*worker, "--work-dir", f"{name}/1", master), daemon(*worker, "--work-dir", f"{name}/2", master):
            print("| Input | Job | Wall | CPU | Products |\n|---|---|---|---|---|")
            for number, path in enumerate(inputs):
                ours, theirs = Path(name, f"chorus-{number}"), Path(name, f"pyspark-{number}")
                command = [chorus, "spark", path, "--master", master, "--out", str(ours), "--method", "lexrank", "--themes", "0", *SETTINGS]
                print(f"| {Path(path).name} | chorus spark | {measure(command, ours)} |", flush=True)
                command = ["spark-submit", "--master", master, *SETTINGS, "--py-files", str(HERE / "baseline.py"), str(HERE / "spark_lexrank.py"), path, str(theirs)]
                print(f"| {Path(path).name} | PySpark | {measure(command, theirs)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
