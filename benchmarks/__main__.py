import argparse
import importlib
import pkgutil
from pathlib import Path

from .harness import Bench, Row

HERE = Path(__file__).resolve().parent


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table_line(row: Row) -> str:
    peer = ratio = ""
    if row.peer:
        peer = f"{row.peer}: {figure(row.theirs)}"
        better, worse = (row.ours, row.theirs) if row.higher_is_better else (row.theirs, row.ours)
        ratio = f"{better / worse:.1f}x" if worse else ""
    return f"| {row.work} | {figure(row.ours)} {row.unit} | {peer} | {ratio} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks")
    parser.add_argument("names", nargs="*", help="modules to run; all by default")
    parser.add_argument("--data", type=Path, default=HERE.parents[1] / "shared" / "data")
    parser.add_argument("--work", type=Path, default=HERE.parent / ".benchmarks")
    options = parser.parse_args()
    if not options.data.is_dir():
        parser.exit(
            0, f"Skipped: the real data is absent from {options.data}; name its folder with --data.\n"
        )
    options.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.data.resolve(), options.work.resolve())
    every = [module.name for module in pkgutil.iter_modules([str(HERE)]) if not module.name.startswith("_")]
    for name in options.names or every:
        if run := getattr(importlib.import_module(f"benchmarks.{name}"), "run", None):
            print(f"\n## {name}\n\n| work | IndoNet | peer | ratio |\n|---|---|---|---|")
            for row in run(bench):
                print(table_line(row), flush=True)


main()
