import pytest

from tests.apps.grouper import ui_helpers


@pytest.fixture
def fresh():
    with ui_helpers.launched() as pda:
        yield pda


@pytest.fixture
def pda(fresh):
    """With an easy game dealt."""
    fresh.tap("Deal!")
    fresh.tones()
    return fresh
