from unittest.mock import Mock

import pytest

from device.hosts.desktop.window import case_cache
from device.runtime.case import art

AREAS = art.changed_areas(None, art.CaseState())


def pixels(file, scale=1, **state):
    pictures = case_cache.paint_or_read(file, AREAS, scale, art.CaseState(**state))
    return [picture.tobytes() for picture in pictures]


def painted(scale=1, **state):
    return [art.paint(area, scale, art.CaseState(**state)).tobytes() for area in AREAS]


@pytest.fixture
def file(tmp_path):
    file = tmp_path / "cache" / "case.rgba"
    pixels(file)
    return file


def test_a_second_start_paints_nothing(file, monkeypatch):
    expected = painted()
    monkeypatch.setattr(art, "paint", Mock(side_effect=AssertionError))
    assert pixels(file) == expected


@pytest.mark.parametrize("change", [{"scale": 2}, {"backlight": True}])
def test_another_look_is_painted_afresh(file, change):
    assert pixels(file, **change) == painted(**change)


def test_edited_art_is_painted_afresh(file, monkeypatch):
    monkeypatch.setattr(case_cache, "_source_of_the_art", lambda: b"edited")
    monkeypatch.setattr(art, "paint", paint := Mock(wraps=art.paint))
    pixels(file)
    assert paint.call_count == len(AREAS)


@pytest.mark.parametrize("damage", [lambda kept: kept[:1000], lambda kept: kept[:-4] + bytes(4)])
def test_a_damaged_file_is_not_shown(file, damage):
    file.write_bytes(damage(file.read_bytes()))
    assert pixels(file) == painted()


def test_a_missing_data_folder_is_not_made(tmp_path):
    assert pixels(tmp_path / "data" / "cache" / "case.rgba") == painted()
    assert not (tmp_path / "data").exists()
