"""Every lesson's statistical claims, on 20 other weight seeds."""

from collections.abc import Iterator

from bpviz.lessons.lesson import lesson_ids, shipped_lesson
from bpviz.lessons.rehearsal import rehearse
from bpviz.lessons.scene import Scene
from tools.benchmark.figures import Figure

SEEDS, NEEDED = 20, 16


def is_statistical(scene: Scene) -> bool:
    return not (scene.setup.hand_set or scene.text.varies)


def seeds_that_hold(scene: Scene, count: int = SEEDS) -> int:
    # A study takes a row of seeds, so the rows are set far enough apart not to overlap.
    stride = 1000 if scene.display.view == "study" else 1
    seeds = (scene.setup.experiment.seed + stride * n for n in range(1, count + 1))
    return sum(bool(scene.verdict(rehearse(scene, seed))) for seed in seeds)


def measure() -> Iterator[Figure]:
    for name in lesson_ids():
        for number, scene in enumerate(shipped_lesson(name).scenes, 1):
            if is_statistical(scene):
                yield Figure(f"{name}:{number}", seeds_that_hold(scene), "of 20", at_least=NEEDED)
