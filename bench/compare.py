"""Prints each comparison as a row of a Markdown table. Usage: compare.py CERA [COMPARISON...]"""

import subprocess
import sys
import tempfile
from pathlib import Path

from inputs import CRASH, real_data, write_array, write_batches, write_training_log
from serving import load_server
from study_table import write_study_table
from timing import Cost, measure

HERE = Path(__file__).parent


def print_row(work: str, ours: Cost, baseline: str, theirs: Cost) -> None:
    ratio = ours.seconds / theirs.seconds
    verdict = f"{1 / ratio:.1f} times faster" if ratio < 1 else f"{ratio:.1f} times the time"
    print(f"| {work} | {ours} | {baseline} | {theirs} | {verdict} |", flush=True)


def analysis(cera: Path, folder: Path) -> None:
    table = folder / "forum_data.csv"
    write_study_table(table)
    ours = measure([cera, "analyze", table, "--out", folder / "report", "--quiet"])
    theirs = measure([sys.executable, HERE / "python_study.py", table], runs=1)
    print_row("`analyze` of a 60,030-row table", ours, "the study in scikit-learn and EconML", theirs)


def measure_import(cera: Path, path: Path, store: Path, *options: str, runs: int = 3) -> Cost:
    command = [cera, "import", path, "--db", store, "--quiet", *options]
    return measure(command, runs, before=lambda: store.unlink(missing_ok=True))


def importing(cera: Path, folder: Path) -> None:
    batches = folder / "batches"
    write_batches(batches)
    files = sorted(batches.iterdir())
    what = f"of Urho3D ({sum(file.stat().st_size for file in files) / 1e6:.0f} MB)"
    script = measure([sys.executable, HERE / "python_table.py", batches, folder / "table.csv"])
    bare = measure_import(cera, batches, folder / "store.db", "--no-index", runs=5)
    print_row(f"`import --no-index` {what}", bare, "json, BeautifulSoup and pandas", script)
    print_row("the same", bare, "simdjson alone", measure([cera.with_name("cera_parse_only"), *files]))
    indexed = measure_import(cera, batches, folder / "store.db", runs=5)
    print_row(f"`import` {what}", indexed, "json, BeautifulSoup and pandas", script)


def github_store(cera: Path, folder: Path) -> Path:
    measure_import(cera, real_data("github-ml"), folder / "github.db", runs=1)
    return folder / "github.db"


def short_log(cera: Path, folder: Path) -> None:
    log = folder / "short.log"
    log.write_text(CRASH)
    ours = measure([cera, "explain", log, "--db", github_store(cera, folder)], runs=41)
    # The system's own, since a version manager's shim or a virtual environment would be slower.
    theirs = measure(["/usr/bin/python3", "-c", "import json"], runs=41)
    print_row("`explain` of a short log, with github-ml", ours, '`python3 -c "import json"`', theirs)


def long_log(cera: Path, folder: Path) -> None:
    log = folder / "long.log"
    write_training_log(log, 10**9)
    ours = measure([cera, "explain", log, "--db", folder / "none.db"])
    theirs = measure(["grep", "-ciE", "error|exception", log])
    print_row("`explain` of a 1 GB log", ours, "`grep -ciE 'error\\|exception'`", theirs)


def scale(cera: Path, folder: Path) -> None:
    subprocess.run([cera, "demo", "--threads", "600000", "--out", folder], check=True, capture_output=True)
    costs = []
    for threads in (600_000, 60_000):
        write_array(folder / "simulated-forum.jsonl", folder / "array.json", threads)
        imported = measure_import(cera, folder / "array.json", folder / "store.db", runs=1)
        analyze = [cera, "analyze", "--db", folder / "store.db", "--out", folder, "--quiet"]
        costs.append((imported, measure(analyze, runs=1)))
    print_row("`import` of 600,000 threads in one array", costs[0][0], "60,000", costs[1][0])
    print_row("`analyze` of 600,000 threads", costs[0][1], "60,000", costs[1][1])


def serving(cera: Path, folder: Path) -> None:
    print("\n" + load_server(cera, github_store(cera, folder)))


COMPARISONS = {
    "import": importing,
    "short-log": short_log,
    "long-log": long_log,
    "analysis": analysis,
    "scale": scale,
    "serve": serving,
}


def main(cera: str, *names: str) -> None:
    if unknown := set(names) - set(COMPARISONS):
        sys.exit(f"unknown comparison {', '.join(sorted(unknown))}; there are {', '.join(COMPARISONS)}")
    print("| work | cera | beside | its cost | ratio |\n|---|---|---|---|---|")
    for name in names or COMPARISONS:
        with tempfile.TemporaryDirectory() as folder:
            COMPARISONS[name](Path(cera).resolve(), Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
