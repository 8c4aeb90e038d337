"""Run the benchmarks named on the command line, or all. The status is 1 if a target was missed."""

import argparse
import importlib
import sys
from pathlib import Path


def main() -> int:
    sources = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    known = [path.stem for path in sources if "\ndef measure(" in path.read_text(encoding="utf-8")]
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or known
    if unknown := sorted(set(names) - set(known)):
        parser.error(f"no benchmark named {', '.join(unknown)}; choose from {', '.join(known)}")
    missed = 0
    for name in names:
        print(f"\n== {name}", flush=True)
        for figure in importlib.import_module(f"tools.bench.{name}").measure():
            print(figure, flush=True)
            missed += figure.met is False
    print(f"\nTargets missed: {missed}")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
