"""The encoders: the 8-3-8 code; a picture's copy, blocks and rivals; and other pictures."""

from typing import ClassVar

from bpviz.apps.application import Metrics
from bpviz.apps.encoder import IDENTITY, is_identity, own_metrics
from bpviz.apps.encoder.identity import codes_of
from bpviz.apps.encoder.pictures import BLOCK
from bpviz.training.snapshot import Snapshot
from bpviz.ui.exhibits.encoder.codes import CodeView
from bpviz.ui.exhibits.encoder.comparison import USUAL_FOCUS, Comparison, Wish, fulfil
from bpviz.ui.exhibits.encoder.controls import Controls
from bpviz.ui.exhibits.encoder.crossing import CrossingCard
from bpviz.ui.exhibits.exhibit import Exhibit, stacked
from bpviz.ui.kit.buttons import Button
from bpviz.ui.kit.layout import STRETCH, Card, column, frame, row
from bpviz.ui.kit.theme import look
from bpviz.ui.state.controller import RunController
from bpviz.ui.state.newest import Newest
from bpviz.ui.state.viewing import Viewing
from bpviz.ui.views.incoming import WeightImages, how_many, incoming_weights

_FRAMES_A_PICTURE = 5


class EncoderExhibit(Exhibit):
    parts: ClassVar = {
        "code": ("8-3-8", "Eight patterns through three hidden units"),
        "picture": ("Picture", "The original, its reconstruction and their difference"),
        "blocks": ("Blocks", "The blocks from which the network builds every picture"),
        "rivals": ("PCA and JPEG", "Two conventional codes at the same size"),
        "similar": ("Other pictures", "Trained on one picture, tested on another"),
    }

    def __init__(self, run: RunController, viewing: Viewing) -> None:
        super().__init__(run, viewing)
        self.codes, self.comparison = CodeView(), Comparison()
        self.written, self.read = WeightImages("Output weights"), WeightImages("Input weights")
        self.controls, self.crossing = Controls(run), CrossingCard()
        self.switch = Button("Open it", "Undo brings this run back", self._switch, "primary")
        self._picture, self._reads = Card("", self.comparison), Card("Encoder", self.read)
        self._writes = Card("Decoder", self.written)
        self._elsewhere = Card("", column(STRETCH, row(STRETCH, self.switch, STRETCH), STRETCH))
        self._code = Card("The code", self.codes)
        self._blocks = frame(row((self._reads, 1), (self._writes, 1), gap=5))
        self._stack = stacked(
            self._code, self._picture, self._blocks, self.crossing, self._elsewhere
        )
        self.setLayout(column((self._stack, 1), self.controls, gap=5))
        self._comparer = Newest(fulfil, _FRAMES_A_PICTURE)
        self._measured: tuple[Snapshot | None, Metrics] = (None, {})
        self.controls.changed.connect(self.redraw)
        self.controls.told.connect(self.told)

    @property
    def part(self) -> str:
        wanted = self.viewing.display.part
        usual = "code" if is_identity(self.run.snapshot) else "picture"
        return wanted if wanted in self.parts else usual

    @property
    def metrics(self) -> Metrics:
        """In mid-run they may be a few frames old. An ended run's are its own, or not there yet."""
        (measured, metrics), now = self._measured, self.run.snapshot
        recent = measured and measured.setup is now.setup and not (now.ended or measured.ended)
        return metrics if measured is now or recent else {}

    @property
    def at_rest(self) -> bool:
        return not (self._comparer.busy or self.crossing.busy or self.controls.busy)

    def begin(self) -> None:
        self.comparison.focus = USUAL_FOCUS
        self.controls.reset()
        self.crossing.forget()

    def _switch(self) -> None:
        self.open_variant(f"app:encoder:{IDENTITY}" if self.part == "code" else "app:encoder")

    def refresh(self) -> None:
        snapshot, part = self.run.snapshot, self.part
        fits = is_identity(snapshot) == (part == "code")
        self.controls.setVisible(fits and part in ("picture", "rivals"))
        if is_identity(snapshot):
            self._comparer.wish, self._measured = None, (snapshot, own_metrics(snapshot))
        else:
            self.controls.follow(snapshot)
            shown = part if part in ("picture", "rivals") else None
            picture, bits = self.controls.picture, self.controls.bits
            self._comparer.wish = Wish(snapshot, shown, picture, bits, look.theme)
        if not fits:
            needed = "8-3-8" if part == "code" else "64-16-64"
            self._elsewhere.title.setText(f"This part is about the {needed} network")
            self.switch.setText(f"Open {needed}")
            self._stack.setCurrentWidget(self._elsewhere)
        elif part == "code":
            self._show_code(snapshot)
        elif part == "blocks":
            self._show_blocks(snapshot)
        elif part == "similar":
            self.crossing.follow(snapshot, self.controls.pictures)
            self._stack.setCurrentWidget(self.crossing)
        else:
            self._picture.title.setText("Reconstruction" if part == "picture" else "At equal size")
            self._picture.subtitle.set_words(self.controls.remark)
            self._stack.setCurrentWidget(self._picture)

    def _show_code(self, snapshot: Snapshot) -> None:
        codes = codes_of(snapshot)
        self.codes.show_codes(codes, snapshot.setup.wiring)
        self._code.subtitle.set_words(f"read as bits, the 8 patterns have {codes.distinct} codes")
        self._stack.setCurrentWidget(self._code)

    def _show_blocks(self, snapshot: Snapshot) -> None:
        last = snapshot.network.matrix(snapshot.setup.wiring.depth)[1:]
        for card, view, weights, words in (
            (self._reads, self.read, incoming_weights(snapshot), "what each unit measures"),
            (self._writes, self.written, last, "the block that it adds"),
        ):
            names = [str(number + 1) for number in range(len(weights))]
            view.show_images(weights.reshape(-1, BLOCK, BLOCK), names)
            card.subtitle.set_words(words + how_many(len(weights)))
        self._stack.setCurrentWidget(self._blocks)

    def frame(self) -> None:
        self.controls.collect()
        self.crossing.frame()
        if result := self._comparer.pull(paced=not self.run.idle):
            self._measured = (result.snapshot, result.metrics)
            if result.plates:
                self.comparison.show_plates(result.plates)

    def shut_down(self) -> None:
        self.controls.shut_down()
        self.crossing.forget()
        self._comparer.close()


EXHIBIT = EncoderExhibit
