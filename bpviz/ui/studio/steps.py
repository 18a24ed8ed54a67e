"""Takes the Step view through a worked example, as a lecturer's clicker would."""

from typing import NamedTuple

from bpviz.lessons.working.stages import Phase, stages
from bpviz.ui.panels.step_page import StepPage
from bpviz.ui.studio.stage import Stage

EVERY_RESULT = 10**6


class Step(NamedTuple):
    position: int
    phase: Phase
    revealed: int = EVERY_RESULT  # of the results that a quiz hides


def steps_of(stage: Stage, page: StepPage) -> list[Step]:
    """The scene's own stops, or else each phase of the update on show."""
    scene, walk = stage.window.course.scene, page.walk
    if scene and scene.display.view == "step" and walk.position in scene.span:
        return [Step(*stop) for stop in walk.stops(scene)]
    phases = dict.fromkeys(each.phase for each in stages(walk.cursor.wiring))
    return [Step(walk.position, phase) for phase in phases]


def show_step(stage: Stage, page: StepPage, step: Step) -> None:
    page.walk.go_to(step.position, step.phase)
    page.walk.reveal(step.revealed)
    stage.rest()
    page.text.grab()  # it picks its type when painted, and drops its scroll bar only after that
    stage.tick()
