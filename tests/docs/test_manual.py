"""The manual's links lead somewhere, and its pictures show the product as it is."""

import re

import numpy as np
from PIL import Image

from device.hosts.desktop.capture.png import to_image
from tests.tours import ROOT, screenshots


def links():
    """The file and the heading that each link within the project names."""
    pattern = r'(?:\]\(|src=")([\w./-]*)(?:#([\w-]+))?[)"]'
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target, heading in re.findall(pattern, page.read_text("utf-8")):
            yield (page.parent / (target or page.name)).resolve(), heading


def headings(page):
    """A page's headings, spelled as links spell them."""
    titles = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8").lower())
    return {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}


def test_every_link_leads_to_a_file_and_its_heading():
    for path, heading in links():
        assert path.exists()
        assert not heading or heading in headings(path), path


def test_every_page_and_picture_is_linked():
    linked = {path for path, _heading in links()}
    assert {path.resolve() for path in ROOT.glob("docs/**/*.*")} - linked == set()


def test_the_pictures_are_not_stale():
    for path, frame in screenshots.wanted():
        with Image.open(path) as picture:
            fresh = np.array_equal(picture.convert("RGB"), to_image(frame, screenshots.SCALE))
        assert fresh, f"{path.name} is stale: run python -m tests.tours.screenshots"
