import subprocess
import sys

import pytest

from tests.desktop import ROOT, TIMEOUT, Desktop

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These are the faults of Linux")

# Hides one system library from ctypes, through which pyglet loads them all.
WITHOUT_LIBRARY = """
import ctypes, ctypes.util
find, load = ctypes.util.find_library, ctypes.cdll.LoadLibrary
ctypes.util.find_library = lambda name: None if name == {0!r} else find(name)
ctypes.cdll.LoadLibrary = lambda name: load("/absent" if name.startswith("lib{0}.so") else name)
"""


def failure(folder, env, prelude=""):
    """Starts the window, and returns the one line with which it gives up."""
    script = f"{prelude}\nfrom tests.hosts.desktop.window.probe import main; main()"
    result = subprocess.run(
        [sys.executable, "-c", script, folder],
        cwd=ROOT,
        env=env,
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
    )
    assert (result.returncode, result.stdout) == (1, "")
    (message,) = result.stderr.splitlines()
    return message


@pytest.fixture(scope="module")
def desktop():
    with Desktop() as desktop:
        yield desktop


@pytest.mark.parametrize("also_lacks_opengl", [False, True])
def test_no_display(desktop, tmp_path, also_lacks_opengl):
    env = {name: value for name, value in desktop.env.items() if name != "DISPLAY"}
    message = failure(tmp_path, env, WITHOUT_LIBRARY.format("GL") * also_lacks_opengl)
    assert "no display" in message
    assert "ssh -X" in message
    assert ("libgl1" in message) == also_lacks_opengl


def test_opengl_that_is_too_old(desktop, tmp_path):
    message = failure(tmp_path, desktop.env | {"MESA_GL_VERSION_OVERRIDE": "2.1"})
    assert "OpenGL 3.3" in message
    assert "libgl1-mesa-dri" in message


def test_a_display_with_no_opengl(tmp_path):
    with Desktop(xvfb_options=["-extension", "GLX"]) as desktop:
        assert "OpenGL 3.3" in failure(tmp_path, desktop.env)


@pytest.mark.parametrize(
    ("library", "package"), [("GL", "libgl1"), ("Xrender", "libxrender1"), ("X11", "libx11-6")]
)
def test_a_missing_library(desktop, tmp_path, library, package):
    message = failure(tmp_path, desktop.env, WITHOUT_LIBRARY.format(library))
    assert f"lacks lib{library}:" in message
    assert f"`sudo apt install {package}`" in message


@pytest.mark.parametrize("moment", ["XCreateWindow", "XCreateIC"])
def test_ctrl_c_while_the_window_is_half_made_ends_it_quietly(desktop, tmp_path, moment):
    script = f"""
import signal
from pyglet.libs.x11 import xlib
real = xlib.{moment}
def interrupted(*arguments):
    signal.raise_signal(signal.SIGINT)
    real.argtypes = getattr(interrupted, "argtypes", real.argtypes)
    return real(*arguments)
xlib.{moment} = interrupted
from tests.hosts.desktop.window.probe import main; main()
"""
    process = desktop.start(sys.executable, "-c", script, tmp_path, stderr=subprocess.PIPE)
    assert (process.communicate(timeout=TIMEOUT)[1], process.returncode) == (b"", 0)
