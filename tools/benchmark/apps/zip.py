"""ZIP codes: errors, rejection and pruning on the 1,000 test digits, as means over five seeds."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

from bpviz.apps.catalogue import app_setup
from bpviz.apps.zip.damage import METHODS, SHARES, Pruning
from bpviz.apps.zip.verdicts import Verdicts
from bpviz.training.run import SPARSE, Run
from bpviz.training.snapshot import Snapshot
from tools.benchmark.figures import Figure

SEEDS = range(5)
REPORTED_SHARES = (0.6, 0.8, 0.9, 0.95)
TARGETS = {"training error": 1, "test error": 5, "error after rejecting 12%": 1.5}


def _trained(source: str, seed: int) -> Snapshot:
    run = Run.start(app_setup(source, {"seed": seed}), thinning=SPARSE)
    run.advance()
    return run.snapshot()


def _errors(snapshot: Snapshot) -> dict[str, float]:
    metrics = Verdicts.of(snapshot).metrics
    return {
        "training error": 1 - snapshot.scores["train"].accuracy,
        "test error": metrics["test_error"],
        "error after rejecting 12%": metrics["error_after_rejection"],
        "rejected for 1% error": metrics["rejected_for_1_percent"],
    }


def _pruned(snapshot: Snapshot) -> tuple[dict[str, float], float, float]:
    """The test errors, the share that saliency spares, and both methods' processor time."""
    errors, spare, began = {}, {}, time.thread_time()
    for method in METHODS:
        pruning = Pruning(snapshot, method)
        for share in SHARES:
            cut = pruning.advance()
            if share in REPORTED_SHARES:
                errors[f"{share:.0%} pruned by {method}, at once"] = cut.error_at_once
                errors[f"{share:.0%} pruned by {method}, retrained"] = cut.error
        spare[method] = pruning.spare
    return errors, spare["saliency"], time.thread_time() - began


def _means(title: str, runs: list[dict[str, float]], targets: dict[str, float]) -> Iterator[Figure]:
    for name in runs[0]:
        mean = 100 * fmean(each[name] for each in runs)
        yield Figure(f"{title}: {name}", mean, "%", at_most=targets.get(name))


def measure() -> Iterator[Figure]:
    with ThreadPoolExecutor(2) as pool:
        shared = list(pool.map(lambda seed: _trained("app:zip", seed), SEEDS))
        yield from _means("ZIP", [*map(_errors, shared)], TARGETS)
        yield from _means("ZIP, dense", [_errors(_trained("app:zip:dense", n)) for n in SEEDS], {})
        errors, spare, seconds = zip(*pool.map(_pruned, shared), strict=True)
    yield from _means("ZIP, test error", list(errors), {})
    yield Figure("ZIP: cut for a point of error, at least", 100 * min(spare), "%", at_least=51)
    yield Figure("ZIP: all cuts by both methods", fmean(seconds), "s of CPU", at_most=20)
