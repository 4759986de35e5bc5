"""Runs the program and the yardsticks for scripts/bench, and prints its tables."""

import csv
import os
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("ULPSCOPE_BUILD", HERE.parent.parent / "build"))


@dataclass
class Run:
    rows: list[dict[str, str]]
    seconds: float
    megabytes: float

    def case_seconds(self) -> dict[str, float]:
        return {row["function"]: float(row["seconds"]) for row in self.rows}


def ulpscope(*arguments: str, cold: bool = False) -> Run:
    """Times one `ulpscope run`; a cold one starts with no cached compilation."""
    with tempfile.TemporaryDirectory() as folder:
        environment = dict(os.environ)
        if cold:
            environment |= {"XDG_CACHE_HOME": folder, "CUDA_CACHE_PATH": folder}
        command = [str(BUILD / "ulpscope"), "run", *arguments, "--out", f"{folder}/out"]
        with open(f"{folder}/log", "w+") as log:
            start = time.perf_counter()
            process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode not in (0, 1):
                log.seek(0)
                raise RuntimeError(f"{' '.join(command)} failed:\n{log.read()[-2000:]}")
        with open(f"{folder}/out/results.csv", newline="") as table:
            return Run(list(csv.DictReader(table)), seconds, usage.ru_maxrss / 1024)


def warm(*arguments: str) -> dict[str, float]:
    """Each function's best case time in three runs, after a case that starts the device."""
    runs = [ulpscope("cbrt", *arguments).case_seconds() for _ in range(3)]
    return {name: min(run[name] for run in runs) for name in runs[0] if name != "cbrt"}


def yardstick(source: str, *compiler: str) -> str:
    """Builds a yardstick, unless it is there, and returns its path."""
    program = BUILD / "benchmarks" / Path(source).stem
    if not program.exists():
        program.parent.mkdir(exist_ok=True)
        subprocess.run([compiler[0], str(HERE / source), "-o", program, *compiler[1:]], check=True)
    return str(program)


def columns(*command: str) -> dict[str, list[str]]:
    """Runs a command whose lines each start with a name."""
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return {line.split()[0]: line.split()[1:] for line in output.splitlines()}


def table(title: str, heading: Sequence[str], rows: Iterable[Sequence[str | float]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for row in rows:
        cells = (cell if isinstance(cell, str) else f"{cell:.4g}" for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
