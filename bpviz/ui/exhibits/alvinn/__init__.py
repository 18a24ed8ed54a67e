"""ALVINN's exhibit: the weights on show are at the wheel."""

import time
from typing import ClassVar

from bpviz.apps.alvinn import APPLICATION, sensors, steering
from bpviz.apps.alvinn.driving import TEST_ROADS, Driver, Response, RoadTest
from bpviz.apps.alvinn.examples import examples
from bpviz.apps.alvinn.outing import SPEED, Outing
from bpviz.apps.application import Metrics
from bpviz.apps.catalogue import names_of
from bpviz.numbers import percent
from bpviz.ui.exhibits.alvinn.cockpit import Cockpit, Moment
from bpviz.ui.exhibits.alvinn.galleries import EXAMPLES, Examples, TestRoads
from bpviz.ui.exhibits.alvinn.road_map import RoadMap
from bpviz.ui.exhibits.alvinn.units import MOST_UNITS, UnitPictures
from bpviz.ui.exhibits.exhibit import Exhibit
from bpviz.ui.kit.buttons import Button, Segments
from bpviz.ui.kit.fields import Slider
from bpviz.ui.kit.layout import STRETCH, Card, column, frame, label, row
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.viewing import Viewing

_NUDGE_EVERY, _EXAMPLE_EVERY = 3.5, 1.2  # seconds
_TEST_SLICE = 0.004  # seconds of each frame
_WATCHED_STRIDES = 2  # in a frame, when the test is on show
_MOST_NOISE = 20  # times that of the training pictures


class AlvinnExhibit(Exhibit):
    parts: ClassVar = {
        "drive": ("Drive", "The network drives a road that it has never seen"),
        "nudges": ("Nudges", "The same, with a shove every few seconds"),
        "roads": ("Ten roads", "The test: a lap of each of ten unseen roads"),
        "examples": ("Examples", "Some of the pictures that it learns from"),
    }

    def __init__(self, run: RunController, viewing: Viewing) -> None:
        super().__init__(run, viewing)
        self.driver: Driver | None = None
        self._tallied: Driver | None = None
        self.test: RoadTest | None = None
        self.outing = Outing(0)
        self._clock, self._waited, self._nudges = time.perf_counter(), 0.0, 0
        self.map, self.cockpit, self.units = RoadMap(), Cockpit(), UnitPictures()
        self.roads, self.examples = TestRoads(), Examples()
        self.map.pushed.connect(self._push)
        self.roads.chosen.connect(self._ride)
        self.examples.chosen.connect(self._show_example)
        self._make_controls()

        self._map_card = Card("Map", column((self.map, 1), self._handling, gap=5))
        self._examples_card = Card("Examples", self.examples)
        self._examples_card.subtitle.set_words("steering: | teacher, ● network")
        self._roads_card = Card("Ten unseen roads", self.roads)
        self._camera_card = Card("Camera", self.cockpit, self._noise_control)
        self._units_card = Card("Hidden weights", self.units)
        self._side = frame(column((self._camera_card, 8), (self._units_card, 5), gap=9))
        cards = (self._map_card, self._examples_card, self._roads_card)
        stage = row(*((card, 8) for card in cards), (self._side, 7), gap=9)
        self._wheel = label("", "note")
        self.setLayout(column((stage, 1), row(self.variants, self._wheel, STRETCH), gap=5))

    def _make_controls(self) -> None:
        tips = {"camera": "The camera alone", "laser": "The camera and a laser range finder"}
        options = {name: (each.title, tips[name]) for name, each in APPLICATION.variants.items()}
        self.variants = Segments("Network", options, small=True)
        self.variants.chosen.connect(lambda name: self.open_variant(f"app:alvinn:{name}"))
        self.left = Button("← Nudge", "Shove the van to its left", lambda: self._push(True), "chip")
        self.right = Button("Nudge →", "Shove it to its right", lambda: self._push(False), "chip")
        self.brake = Button("Brake", "Hold the van still; it goes on looking", style="chip")
        self.brake.setCheckable(True)
        self.next_road = Button(
            "Next road", "Another unseen road", lambda: self._ride(self.outing.road + 1), "chip"
        )
        self._handling = row(self.left, self.right, STRETCH, self.brake, self.next_road, gap=3)
        self.noise = Slider("Noise", "The sensors' noise, from that of training up to 20 times it")
        self.noise.setMaximum(_MOST_NOISE - 1)
        self._noise_control = frame(row(label("noise", "note"), self.noise, gap=0))

    @property
    def _tested(self) -> bool:
        test = self.test
        return bool(test and test.finished and test.driver.is_that_of(self.run.snapshot))

    @property
    def metrics(self) -> Metrics:
        return self.test.metrics if self.test and self._tested else {}

    @property
    def at_rest(self) -> bool:
        return self._tested

    def begin(self) -> None:
        self.outing, self._waited = Outing(0), 0.0
        self.brake.setChecked(False)
        self.noise.setValue(0)

    def _push(self, leftward: bool) -> None:
        self.outing.push(leftward)

    def _ride(self, road: int) -> None:
        self.outing = Outing(road % TEST_ROADS)
        if self.part == "roads":
            self.viewing.show(part="drive")

    def refresh(self) -> None:
        snapshot, part = self.run.snapshot, self.part
        self.driver = Driver(snapshot)
        self.variants.show_value((names_of(snapshot.setup) or ("", ""))[1])
        self._wheel.setText(f"At the wheel: the weights of epoch {snapshot.epoch:,}")
        self._map_card.setVisible(part in ("drive", "nudges"))
        self._examples_card.setVisible(part == "examples")
        self._noise_control.setVisible(part != "examples")
        self._roads_card.setVisible(part == "roads")
        self._side.setVisible(part != "roads")
        if part == "roads":
            return
        self.units.show_weights(snapshot, hurried=not self.run.idle)
        wiring = snapshot.setup.wiring
        self._units_card.title.setText("Hidden weights" if wiring.depth > 1 else "Output weights")
        some = f"first {MOST_UNITS}; " if wiring.sizes[1] > MOST_UNITS else ""
        self._units_card.subtitle.set_words(f"{some}in, out, and activity")
        if part == "examples":
            views, steers = examples()
            # A saved file can hold more rows than the simulator makes.
            rows = snapshot.setup.dataset.split.train[:EXAMPLES] % len(steers)
            self._shown = sensors.Views(*(each[rows] for each in views))
            self.examples.cameras, self.examples.taught = self._shown.camera, steers[rows]
            self.examples.steered = self.driver.respond(self._shown).steers
            self._show_example(self.examples.current, again=True)

    def _show_example(self, number: int, again: bool = False) -> None:
        assert self.driver
        number = self.examples.current = number % len(self.examples.taught)
        self._waited = self._waited if again else 0.0
        views = sensors.Views(*(each[number : number + 1] for each in self._shown))
        self._show(views, self.driver.respond(views), self.examples.taught[number])
        self.examples.update()

    def _show(self, views: sensors.Views, response: Response, taught: float) -> None:
        with_ranges = self.run.snapshot.setup.dataset.table.inputs.shape[1] > sensors.PIXELS
        self.cockpit.moment = Moment(views, response, taught, with_ranges)
        self.units.activity = response.first[0]
        self.cockpit.update()
        self.units.update()

    def frame(self) -> None:
        now = time.perf_counter()
        seconds, self._clock = min(0.1, now - self._clock), now
        if self.driver is None or not self.isVisible():
            self._go_on_testing()
            return
        self._waited += seconds
        if self._map_card.isVisible():
            self._drive(seconds, self.driver)
        elif self.examples.underMouse():
            self._waited = 0.0
        elif self._examples_card.isVisible() and self._waited > _EXAMPLE_EVERY:
            self._show_example(self.examples.current + 1)
        self._go_on_testing()

    def _drive(self, seconds: float, driver: Driver) -> None:
        outing, moving = self.outing, not self.brake.isChecked()
        if self.part == "nudges" and moving and self._waited > _NUDGE_EVERY:
            self._waited, self._nudges = 0.0, self._nudges + 1
            outing.push(self._nudges % 2 == 1)
        settled = self.run.idle and not outing.lost[0]
        if settled and not (self._tallied and self._tallied.is_that_of(driver.snapshot)):
            self._tallied = driver  # what earlier weights did says nothing of these
            outing.clear_tally()
        outing.noise = sensors.NOISE * (1 + self.noise.value())
        taught = steering.teach(outing.roads, outing.cars)[0]
        outing.pass_time(seconds, driver, moving)
        self._show(outing.views, outing.response, taught)
        self.map.follow(outing, seconds)
        speed = 3.6 * SPEED * (moving and not outing.lost[0])
        self._map_card.subtitle.set_words(f"unseen road {outing.road + 1} · {speed:.0f} km/h")

    def _go_on_testing(self) -> None:
        """While the weights keep changing, a test runs only if it is watched, and to its end."""
        watched, test = self._roads_card.isVisible(), self.test
        if not (self.run.idle or watched):
            return
        stale = test is None or not test.driver.is_that_of(self.run.snapshot)
        if test is None or (stale and (test.finished or self.run.idle)):
            test = self.test = RoadTest(self.run.snapshot)
        deadline, strides = time.perf_counter() + _TEST_SLICE, 0
        while not test.finished and time.perf_counter() < deadline:
            test.step()
            strides += 1
            if watched and strides == _WATCHED_STRIDES:
                break
        if strides or self.roads.test is not test:
            self.roads.test = test
            self.roads.update()
            self._roads_card.subtitle.set_words(
                f"epoch {test.driver.snapshot.epoch:,}: on the road for "
                f"{percent(test.metrics['on_road'])} of {test.distance:.0f} m each"
            )


EXHIBIT = AlvinnExhibit
