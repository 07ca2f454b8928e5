"""Runs and times whole processes, and prints the results as a table."""

import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb

PEERS = Path(__file__).parent / "peers"
# A program is run up to this often, until its runs add up to this many seconds. The fastest run counts.
RUNS, ENOUGH_SECONDS = 5, 10


@dataclass(frozen=True)
class Run:
    seconds: float
    mebibytes: float
    output: str

    def scaled(self, factor: float) -> "Run":
        return replace(self, seconds=self.seconds * factor)


def same(work: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        sys.exit(f"{work}: ringlab and its peer disagree: {str(ours)[:200]} and {str(theirs)[:200]}")


def total(expression: str, files: Path, condition: str = "true") -> str:
    """A sum over Parquet files, by DuckDB."""
    query = f"SELECT sum({expression}) FROM read_parquet(?) WHERE {condition}"
    return str(duckdb.execute(query, [str(files)]).fetchall()[0][0])


def report(work: str, ours: Run, peer: str, theirs: Run, target: float, note: str = "") -> None:
    ratio = theirs.seconds / ours.seconds
    cells = [
        work,
        f"{ours.seconds:.3g} s, {ours.mebibytes:.0f} MiB",
        peer,
        f"{theirs.seconds:.3g} s, {theirs.mebibytes:.0f} MiB",
        f"**{ratio:.3g}**{note}",
        f"{target:.3g}" + ("" if ratio >= target else ", missed"),
    ]
    print("|", " | ".join(cells), "|", flush=True)


class Bench:
    """The binary under test, and a scratch folder."""

    def __init__(self, binary: str, scratch: Path) -> None:
        self.binary, self.scratch, self.data = binary, scratch, scratch / "data"

    def time(self, command: list[str], given: str = "", fresh: bool = False) -> Run:
        """With `fresh`, each run starts from an empty data folder."""
        source, sink, peak = (self.scratch / name for name in ("in", "out", "peak"))
        source.write_text(given)
        runs: list[Run] = []
        while len(runs) < RUNS and sum(run.seconds for run in runs) < ENOUGH_SECONDS:
            if fresh:
                shutil.rmtree(self.data, ignore_errors=True)
            with source.open() as stdin, sink.open("w") as stdout:
                began = time.perf_counter()
                subprocess.run(["/usr/bin/time", "-f%M", f"-o{peak}", *command], stdin=stdin, stdout=stdout, check=True)
                runs.append(Run(time.perf_counter() - began, int(peak.read_text()) / 1024, ""))
        return replace(min(runs, key=lambda run: run.seconds), output=sink.read_text().strip())

    def ringlab(self, *arguments: str, threads: int = 1, given: str = "") -> Run:
        options = ["--quiet", "--threads", str(threads), "--data", str(self.data)]
        return self.time([self.binary, *options, *arguments], given, fresh=True)

    def gp(self, script: str) -> Run:
        return self.time(["gp", "-q", "-f", "-s", "200M", "--default", "nbthreads=1"], script + "\n")

    def c(self, name: str, *arguments: int) -> Run:
        program = self.scratch / name
        subprocess.run(["cc", "-O3", "-march=native", "-o", program, PEERS / f"{name}.c"], check=True)
        return self.time([str(program), *map(str, arguments)])

    def python(self, name: str, *arguments: str, given: str = "") -> Run:
        return self.time([sys.executable, str(PEERS / name), *arguments], given)

    def parts(self, table: str) -> Path:
        return self.data / table / "*.parquet"

    def floor(self, table: str) -> str:
        """A note of the time to encode and write the table that was just swept, with no mathematics."""
        command = [
            "cargo",
            "run",
            "--quiet",
            "--release",
            "--locked",
            "--example",
            "floor",
            "--",
            table,
            str(self.data),
        ]
        return f" (floor {min(float(subprocess.check_output(command)) for _ in range(3)):.2g} s)"
