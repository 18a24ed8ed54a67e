"""Pictures in, a GIF or MP4 file out. One frame is held at a time, so any length will do."""

from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from bpviz.errors import InputError
from bpviz.files.atomic import replacing

if TYPE_CHECKING:
    from PIL.Image import Image

Frame = NDArray[np.uint8]  # [row][column][red, green, blue]
FRAME_RATE = 25  # a GIF counts time in hundredths of a second
_UNCHANGED = 255  # the transparent entry of a GIF's palette
_FLAT_COLOURS = 12
_BY_AREA = 0.85
_BT709 = 1


def check_video() -> None:
    if find_spec("av") is None:
        raise InputError("MP4 needs the [video] extra, which is `pip install av`; GIF does not")


def write_mp4(path: Path, frames: Iterable[Frame], size: tuple[int, int]) -> None:
    import av

    with replacing(path) as stream, av.open(stream, "w", "mp4") as film:
        video = film.add_stream("h264", FRAME_RATE, options={"crf": "18", "preset": "veryfast"})
        codec = video.codec_context
        (codec.width, codec.height), codec.pix_fmt = size, "yuv420p"
        # Untagged, players would guess the colours from the film's size.
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        for pixels in frames:
            frame = av.VideoFrame.from_ndarray(pixels, "rgb24")
            film.mux(video.encode(frame.reformat(format="yuv420p", dst_colorspace="ITU709")))
        film.mux(video.encode())


def _palettes(samples: Sequence[Frame]) -> tuple["Image", list[int]]:
    """One to choose from, and the same with the commonest colours made exact, to show."""
    from PIL import Image

    pixels = np.concatenate([each[::2, ::2] for each in samples]).reshape(-1, 3)
    codes, counts = np.unique(pixels @ np.array([65536, 256, 1]), return_counts=True)
    colours = ((codes[:, None] >> [16, 8, 0]) & 255).astype(np.uint8)
    # By area alone, the background would take the entries that thin lines and text need.
    weighted = colours.repeat((counts**_BY_AREA).astype(int), axis=0)
    chooser = Image.fromarray(weighted[None]).quantize(_UNCHANGED, kmeans=1)
    shown = np.zeros((256, 3), int)
    entries = np.reshape(chooser.getpalette() or [], (-1, 3))
    shown[: len(entries)] = entries
    flat = colours[counts.argsort()[-_FLAT_COLOURS:]]
    shown[_indexed(flat[None], chooser)[0]] = flat
    return chooser, shown.ravel().tolist()


def _indexed(pixels: Frame, chooser: "Image") -> Frame:
    from PIL import Image

    return np.asarray(Image.fromarray(pixels).quantize(palette=chooser, dither=Image.Dither.NONE))


def write_gif(path: Path, frames: Iterable[Frame], samples: Sequence[Frame]) -> None:
    """The whole film takes its colours from `samples`, so that nothing flickers."""
    from PIL import GifImagePlugin, Image

    chooser, palette = _palettes(samples)
    before: Frame | None = None
    with replacing(path) as stream:
        for pixels in frames:
            now = _indexed(pixels, chooser)
            news = now if before is None else np.where(now == before, np.uint8(_UNCHANGED), now)
            image = Image.fromarray(news)
            image.putpalette(palette)
            if before is None:
                stream.writelines(GifImagePlugin.getheader(image, info={"loop": 0})[0])
            stream.writelines(
                GifImagePlugin.getdata(
                    image, duration=1000 // FRAME_RATE, transparency=_UNCHANGED, disposal=1
                )
            )
            before = now
        stream.write(b";")
