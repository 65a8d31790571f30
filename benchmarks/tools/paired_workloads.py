#!/usr/bin/env python3
"""Try `benchgate compare` on unlike workloads, and print the table in docs/paired.md.

Each workload is compared with itself, where any alarm is false, and with a slower twin.
"""

import argparse
import json
import shlex
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

LOAD_SOURCE = Path(__file__).with_name("paired_load.c")
CALIBRATION_STEPS = 100_000_000


@dataclass
class Workload:
    name: str
    slowdown: str
    baseline: list[str]  # what follows `benchgate compare`
    slower: list[str]


def commands(name: str, slowdown: str, baseline: str, slower: str) -> Workload:
    return Workload(name, slowdown, ["--commands", baseline, baseline], ["--commands", baseline, slower])


def steps_per_ms(folder: Path) -> float:
    def seconds() -> float:
        start = time.perf_counter()
        subprocess.run(["./load", "cpu", str(CALIBRATION_STEPS)], cwd=folder, check=True)
        return time.perf_counter() - start

    return CALIBRATION_STEPS / min(seconds() for _ in range(3)) / 1000


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def two_builds(folder: Path, steps: int) -> Workload:
    """A repository whose second commit changes nothing that is built, and whose third does."""

    def commit(name: str, text: str) -> None:
        (folder / name).write_text(text)
        git = ["git", "-c", "user.name=Example", "-c", "user.email=example@example.com"]
        subprocess.run([*git, "add", name], cwd=folder, check=True)
        subprocess.run([*git, "commit", "--quiet", "--message", name], cwd=folder, check=True)

    subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    commit("load.c", LOAD_SOURCE.read_text())
    commit("steps", str(steps))
    commit(
        "manifest.toml",
        '[config]\nbuild = "cc -O2 -g -pthread load.c -o load"\n'
        '[[benchmark]]\nname = "load"\ncommand = "./load cpu $(cat steps)"\n',
    )
    commit("README", "Nothing to build.\n")
    commit("steps", str(round(steps * 1.03)))
    options = ["--manifest", "manifest.toml", "--cache-dir", str(folder.parent / "cache")]
    return Workload("two-builds", "3% more work", [*options, "HEAD~2", "HEAD~1"], [*options, "HEAD~2", "HEAD"])


def workloads(folder: Path) -> list[Workload]:
    subprocess.run(["cc", "-O2", "-pthread", str(LOAD_SOURCE), "-o", "load"], cwd=folder, check=True)
    ms = steps_per_ms(folder)
    tenth = round(100 * ms)

    def scaled(name: str, percent: int, template: str, amount: float) -> Workload:
        baseline, slower = (template.format(round(amount * factor)) for factor in (1, 1 + percent / 100))
        return commands(name, f"{percent}% more work", baseline, slower)

    python = shlex.quote(sys.executable)
    return [
        scaled("cpu-5ms", 3, "./load cpu {}", 5 * ms),
        scaled("cpu-100ms", 3, "./load cpu {}", tenth),
        scaled("cpu-3s", 3, "./load cpu {}", 3000 * ms),
        scaled("memory-bound", 10, "./load memory {}", 500_000),
        scaled("two-threads", 5, "./load threads {} 2", tenth),
        scaled("fsync", 20, "./load disk {} blocks", 40),
        scaled("pipeline", 5, "seq {} | gzip | wc -c", 300_000),
        scaled("python", 5, python + " -c 'sum(i * i for i in range({}))'", 2_000_000),
        commands("added-sleep", "5 ms of sleep", f"./load cpu {tenth}", f"./load cpu {tenth} 5000"),
        commands("lost-thread", "one thread of two", f"./load threads {tenth} 2", f"./load threads {tenth} 1"),
        scaled("shared-file", 5, "echo $$ > shared && ./load cpu {} && grep -qx $$ shared", tenth),
        scaled("shared-port", 5, f"./load port {{}} {free_port()}", tenth),
        two_builds(folder, tenth),
    ]


def compare(benchgate: Path, folder: Path, arguments: list[str]) -> tuple[str, float, float]:
    """Returns the outcome, the seconds that it took, and the baseline's time in ms."""
    start = time.perf_counter()
    done = subprocess.run([benchgate, "compare", "--format", "json", *arguments], cwd=folder, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode not in (0, 1):
        sys.exit(f"benchgate exited {done.returncode}:\n{done.stdout}{done.stderr}")
    row = next(row for row in json.loads(done.stdout)["results"] if row["metric"] == "time")
    failed_otherwise = done.returncode == 1 and row["status"] != "regressed"
    return "other alarm" if failed_otherwise else row["status"], seconds, row["baseline"]


def table_row(benchgate: Path, folder: Path, workload: Workload, trials: int, options: list[str]) -> str:
    same = [compare(benchgate, folder, options + workload.baseline) for _ in range(trials)]
    slower = [compare(benchgate, folder, options + workload.slower) for _ in range(trials)]
    both = same + slower
    cells = [
        workload.name,
        f"{sum(ms for _, _, ms in same) / trials:.0f} ms",
        workload.slowdown,
        f"{sum(status in ('regressed', 'other alarm') for status, _, _ in same)} of {trials}",
        f"{sum(status == 'regressed' for status, _, _ in slower)} of {trials}",
        str(sum(status == "inconclusive" for status, _, _ in both)),
        f"{sum(seconds for _, seconds, _ in both) / len(both):.1f}",
    ]
    return "| " + " | ".join(cells) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the workloads to try (default: all)")
    parser.add_argument("--benchgate", type=Path, default=Path("build/benchgate"))
    parser.add_argument("--trials", type=int, default=10)
    parser.add_argument("--budget", help="passed on to benchgate")
    arguments = parser.parse_args()
    options = ["--budget", arguments.budget] if arguments.budget else []

    print("| Workload | Takes | Slower twin | False alarms | Caught | Inconclusive | Seconds a verdict |")
    print("|---|--:|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as top:
        folder = Path(top) / "work"
        folder.mkdir()
        for workload in workloads(folder):
            if workload.name in arguments.names or not arguments.names:
                print(table_row(arguments.benchgate.resolve(), folder, workload, arguments.trials, options), flush=True)


if __name__ == "__main__":
    main()
