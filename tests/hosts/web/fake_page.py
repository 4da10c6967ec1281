"""Stands in for the page's scripts, so that its Python can be tested without a browser."""

from unittest.mock import Mock

from device.hosts.web.browser.database import Database
from device.hosts.web.browser.page import Page


def fake_page():
    """Its `rows` are what IndexedDB would hold, if every write had succeeded."""
    page = Mock(Page, **{"seconds.return_value": 0.0, "local_seconds.return_value": 1e9})
    page.browser_languages.return_value = "en-US en"
    page.rows = {}

    def write_rows(_number, rows):
        page.rows.update({row[0]: row for row in rows})
        page.rows = {key: row for key, row in page.rows.items() if row[2] is not None}

    page.write_rows.side_effect = write_rows
    return page


def empty_database(notify):
    return Database(fake_page(), notify, [])
