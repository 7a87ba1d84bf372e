"""Prints each comparison as a row of a Markdown table. Usage: compare.py CERA [COMPARISON...]"""

import sys
import tempfile
from pathlib import Path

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


COMPARISONS = {"analysis": analysis}


def main(cera: str, *names: str) -> None:
    if unknown := set(names) - set(COMPARISONS):
        sys.exit(f"unknown comparison {', '.join(sorted(unknown))}; there are {', '.join(COMPARISONS)}")
    print("| work | cera | beside | its cost | ratio |\n|---|---|---|---|---|")
    for name in names or COMPARISONS:
        with tempfile.TemporaryDirectory() as folder:
            COMPARISONS[name](Path(cera).resolve(), Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
