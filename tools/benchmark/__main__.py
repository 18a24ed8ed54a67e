"""Prints each part's figures as a Markdown table, and fails if a target is missed."""

import importlib
import os
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from bpviz.apps.catalogue import APPLICATIONS

USUAL = [
    *("window", "views", "timeline", "explore", "tables"),
    *("lessons", "claims", "export", "exhibits"),
    *APPLICATIONS,
    *("commands", "fann", "batches"),
]
PARTS = [*USUAL, "app_claims", "endurance"]

missed = 0
for part in sys.argv[1:] or USUAL:
    if part not in PARTS:
        sys.exit(f"The parts are {', '.join(PARTS)}")
    print(f"\n| {part} | Measured | Target |\n|---|---|---|", flush=True)
    module = f"tools.benchmark.{'apps.' * (part in APPLICATIONS)}{part}"
    for figure in importlib.import_module(module).measure():
        print(figure, flush=True)
        missed += figure.missed
sys.exit(1 if missed else 0)
