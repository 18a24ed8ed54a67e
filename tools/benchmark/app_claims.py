"""The claims of the applications' lessons, on five other weight seeds: each run takes seconds."""

from collections.abc import Iterator

from bpviz.apps.catalogue import APPLICATIONS, PREFIX
from bpviz.lessons.lesson import shipped_lesson
from tools.benchmark.claims import is_statistical, seeds_that_hold
from tools.benchmark.figures import Figure

SEEDS, NEEDED = 5, 4


def measure() -> Iterator[Figure]:
    for name in APPLICATIONS:
        for number, scene in enumerate(shipped_lesson(PREFIX + name).scenes, 1):
            # Pruning is no part of a run's metrics; the `zip` part measures its claim.
            if is_statistical(scene) and scene.display.part != "prune":
                held = seeds_that_hold(scene, SEEDS)
                yield Figure(f"{name}:{number}", held, f"of {SEEDS}", at_least=NEEDED)
