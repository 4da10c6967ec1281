"""Redraws the README's picture of the web page: python -m tests.tours.phone"""

import subprocess
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from tests.tours import ROOT
from tools.browser import WebDevice, chromium, new_context

_UPRIGHT, _SIDEWAYS = {"width": 390, "height": 740}, {"width": 740, "height": 390}
_GAP, _CORNER = 40, 36


def screenshot(web):
    web.page.wait_for_timeout(300)
    web.page.evaluate("document.getElementById('note').hidden = true")
    picture = Image.open(BytesIO(web.page.screenshot())).convert("RGBA").reduce(2)
    mask = Image.new("L", picture.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *picture.size), _CORNER, fill=255)
    picture.putalpha(mask)
    return picture


def main():
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        page = Path(scratch, "games.html")
        export = "export", "--web", "-o", page, "--data", scratch
        subprocess.run([sys.executable, "-m", "device", *export], check=True)
        web = WebDevice(new_context(browser, viewport=_UPRIGHT).new_page())
        web.open(f"{page.as_uri()}?app=grouper&seed=7")
        web.tap("Deal!")
        web.tap("Card 5")
        upright = screenshot(web)
        web.page.set_viewport_size(_SIDEWAYS)
        for target in "#home", "Tetris", "Marathon":
            web.tap(target)
        for button, presses in (1, 4), (2, 4), (1, 1), (2, 2), (1, 3), (2, 1), (1, 4), (2, 5):
            for target in [*[f"#button{button}"] * presses, "#scroll_up"]:
                web.tap(target)
        sideways = screenshot(web)
    both = Image.new("RGBA", (upright.width + _GAP + sideways.width, upright.height))
    both.paste(upright)
    both.paste(sideways, (upright.width + _GAP, (upright.height - sideways.height) // 2))
    both.save(ROOT / "docs" / "images" / "phone.png", optimize=True)


if __name__ == "__main__":
    main()
