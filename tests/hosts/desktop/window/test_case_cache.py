from unittest.mock import Mock

import pytest

from device.hosts.desktop.window import case_cache
from device.runtime.case import art

AREAS = art.changed_areas(None, art.CaseState())


def pixels(folder, scale=1, **state):
    pictures = case_cache.paint_or_read(folder, AREAS, scale, art.CaseState(**state))
    return [picture.tobytes() for picture in pictures]


def painted(scale=1, **state):
    return [art.paint(area, scale, art.CaseState(**state)).tobytes() for area in AREAS]


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "cache"
    pixels(folder)
    return folder


def test_a_second_start_paints_nothing(folder, monkeypatch):
    expected = painted()
    monkeypatch.setattr(art, "paint", Mock(side_effect=AssertionError))
    assert pixels(folder) == expected


@pytest.mark.parametrize("change", [{"scale": 2}, {"backlight": True}])
def test_another_look_is_painted_afresh(folder, change):
    assert pixels(folder, **change) == painted(**change)


def test_edited_art_is_painted_afresh(folder, monkeypatch):
    monkeypatch.setattr(case_cache, "_source_of_the_art", lambda: b"edited")
    monkeypatch.setattr(art, "paint", paint := Mock(wraps=art.paint))
    pixels(folder)
    assert paint.call_count == len(AREAS)


@pytest.mark.parametrize("damage", [lambda kept: kept[:9], lambda kept: kept[:-4] + bytes(4)])
def test_a_damaged_file_is_not_shown(folder, damage):
    for file in folder.iterdir():
        file.write_bytes(damage(file.read_bytes()))
    assert pixels(folder) == painted()


def test_a_missing_data_folder_is_not_made(tmp_path):
    assert pixels(tmp_path / "data" / "cache") == painted()
    assert not (tmp_path / "data").exists()
