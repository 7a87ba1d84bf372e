"""Times whole processes."""

import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        duration = f"{self.seconds:.2f} s" if self.seconds >= 0.2 else f"{1000 * self.seconds:.0f} ms"
        return f"{duration}, {self.megabytes:.0f} MB"


def run_once(command: Command) -> Cost:
    # A child's peak memory would start at that of this process, so a small program stands between.
    with tempfile.NamedTemporaryFile("r") as peak:
        started = time.perf_counter()
        subprocess.run(["time", "-f", "%M", "-o", peak.name, *command], stdout=subprocess.PIPE, check=True)
        return Cost(time.perf_counter() - started, int(peak.read()) / 1024)


def measure(
    commands: Sequence[Command], runs: int, before: Callable[[], object] = lambda: None
) -> list[Cost]:
    """Each command's run of median time. They take turns, so that a busy spell slows them all."""
    costs: list[list[Cost]] = [[] for _ in commands]
    for _ in range(runs):
        for command, own in zip(commands, costs, strict=True):
            before()
            own.append(run_once(command))
    return [sorted(own, key=lambda cost: cost.seconds)[runs // 2] for own in costs]
