"""Stands in for the page's scripts, so that its Python can be tested without a browser."""

from unittest.mock import Mock

from device.hosts.web.browser.database import Database
from device.hosts.web.browser.page import Page
from tests.sandboxes import InProcessGuest


def fake_page():
    """Its `rows` are what IndexedDB would hold, if every write had succeeded."""
    page = Mock(Page, **{"seconds.return_value": 0.0, "local_seconds.return_value": 1e9})
    page.browser_languages.return_value = "en-US en"
    page.rows = {}

    def write_rows(_number, rows):
        page.rows.update({row[0]: row for row in rows})
        page.rows = {key: row for key, row in page.rows.items() if row[2] is not None}

    page.write_rows.side_effect = write_rows
    page.open_guest.side_effect = lambda _longest: fake_guest()
    return page


def fake_guest():
    guest = InProcessGuest()
    return Mock(progress=lambda: 100, send=guest.send, receive=lambda: guest.receive(0))


def empty_database(notify):
    return Database(fake_page(), notify, [])
