import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device.core.geometry import DISPLAY, Rect, Size
from device.runtime.case.geometry import CASE
from device.runtime.case.viewport import Viewport, default_scale


@settings(derandomize=True, deadline=None)
@given(
    scene=st.sampled_from([CASE, DISPLAY]),
    window=st.builds(Size, st.integers(340, 2000), st.integers(340, 2000)),
    density=st.sampled_from([1, 1.25, 1.5, 2]),
    pixel=st.tuples(st.integers(-50, 250), st.integers(-50, 250)),
)
def test_the_mouse_finds_each_pixel_where_it_is_drawn(scene, window, density, pixel):
    buffer = Size(int(window.width * density), int(window.height * density))
    viewport = Viewport.fit(scene, buffer)
    assert Rect(0, 0, *buffer).encloses(viewport.place(scene))
    larger = viewport.scale + 1
    assert scene.width * larger > buffer.width or scene.height * larger > buffer.height

    square = viewport.place(Rect(*pixel, 1, 1))
    for column, row in (square.x, square.y), (square.right - 1, square.bottom - 1):
        x = (column + 0.5) * window.width / buffer.width
        y = (buffer.height - row - 0.5) * window.height / buffer.height
        assert viewport.locate(x, y, window) == pixel


@pytest.mark.parametrize(
    ("screen", "scale"),
    [((320, 240), 1), ((1366, 768), 2), ((1920, 1080), 3), ((1080, 1920), 4), ((3840, 2160), 6)],
)
def test_the_default_scale_fits_the_screen(screen, scale):
    assert default_scale(CASE, Size(*screen)) == scale
