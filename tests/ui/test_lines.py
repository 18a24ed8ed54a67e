import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bpviz.ui.kit.line import corners


@given(
    st.lists(
        st.tuples(st.floats(0.5, 200), st.floats(-0.03, 0.03) | st.floats(-1, 1)), max_size=80
    ),
    st.sampled_from([0.02, 1]),
)
def test_leaving_out_all_but_the_corners_moves_no_point_by_half_a_pixel(steps, scale):
    lengths, turns = np.array([(1, 0), *steps]).T
    headings = np.cumsum(turns).clip(-1.5, 1.5)
    x, y = (np.cumsum(scale * lengths * part(headings)) for part in (np.cos, np.sin))
    kept = corners(x, y)
    assert kept[0] and kept[-1]
    points = (x + 1j * y)[kept]
    for point, after in zip((x + 1j * y)[~kept], np.cumsum(kept)[~kept], strict=True):
        start, chord = points[after - 1], points[after] - points[after - 1]
        assert abs(((point - start) / chord).imag * abs(chord)) < 0.5


def test_a_smooth_curve_needs_few_of_its_points():
    x = np.arange(1.0, 1200, 4)
    assert corners(x, 200 * np.exp(-x / 100)).mean() < 0.5
