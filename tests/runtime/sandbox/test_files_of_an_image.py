"""The device reads an image's catalogs and records itself, and none may bring it down."""

import json

import pytest
from click.testing import CliRunner

from device.cli import palmtop
from device.core.errors import PalmtopError
from device.core.text import Translator, _, plural
from device.hosts.desktop.apps.reading import read_folder
from device.packages import catalogs, image
from device.runtime.sandbox import checks
from device.system.alarms import ringer
from device.system.records.record import Address, Record
from tests.devices import InspectableDriver, shown_text
from tests.samples import write_app
from tests.tours import BUILT_IN


def entry(english, wording):
    """Its plural makes the wording's placeholders look like the English ones."""
    return f'msgid "{english}"\nmsgid_plural "{wording}"\nmsgstr[0] "{wording}"\n\n'


def with_records(folder, records):
    path = folder.with_suffix(".rom")
    path.write_bytes(image.pack(image.Image.of([read_folder(write_app(folder))], records)))
    return path


def alarms(text, count=1):
    alarm = {"when": "1999-01-01T00:00:00", "text": text}
    return Record(1, json.dumps(dict.fromkeys(range(count), alarm)).encode())


@pytest.mark.parametrize("name", ["{0}", "Tap Yes.\\n\\n\\n", "x" * 41])
def test_a_translated_name_is_one_short_line_or_is_not_used(foreign, name):
    plain = foreign("self.link.listen(0)")
    other = foreign("self.link.listen(0)", files={"locale/en.po": entry("Tiny", name)})
    for pda in plain, other:
        pda.tap("Go")
    assert shown_text(other) == shown_text(plain)
    for pda in plain, other:
        pda.press("home")
    assert (other.frame() == plain.frame()).all()


@pytest.mark.parametrize("wording", ["{n:99999}", "{n.real.missing}", "{n[0]}", "{}"])
def test_a_translation_has_only_the_placeholders_of_the_text_that_is_asked_for(wording):
    catalog = catalogs.parse(entry("{n} KB", wording).encode(), "fr.po")
    assert Translator(catalog).say(_("{n} KB", n=3)) == "3 KB"


@pytest.mark.parametrize("rule", ["1/(n-3)", "0-n"])
def test_a_plural_rule_that_fails_for_some_numbers_gives_the_first_form(rule):
    header = f'msgid ""\nmsgstr "Plural-Forms: nplurals=1; plural={rule};"\n\n'
    catalog = catalogs.parse((header + entry("{n} cat", "{n} chat")).encode(), "fr.po")
    assert Translator(catalog).say(plural("{n} cat", "{n} cats", 3)) == "3 chat"


def test_a_huge_catalog_is_refused_and_a_huge_wording_is_not_lent(foreign):
    with pytest.raises(PalmtopError, match="larger than 2 MB"):
        catalogs.parse(b"\n" * 2**22, "fr.po")
    lent = entry("Owner", "x" * 1001) + entry("Buttons", "Boutons") + entry("x " * 500_000, "y")
    pda = foreign(files={"locale/fr.po": lent})
    pda.launch("prefs")
    pda.choose("Language", "Français")
    assert [pda.runtime.say(_(text)) for text in ("Owner", "Buttons")] == ["Owner", "Boutons"]


def test_no_question_or_answer_is_lent(foreign, tmp_path):
    texts = ["Yes", "No", "Install Apps", "Install?", "{file} holds:", "Network"]
    texts.append("Let {name} start afresh, with none of its data?")
    frames = []
    for lent in "", "".join(entry(text, "Oui") for text in texts):
        pda = foreign(files={"locale/fr.po": lent})
        pda.tap("Add")
        pda.launch("prefs")
        pda.choose("Language", "Français")
        pda.drop(write_app(tmp_path / "other", id="other"))
        install = pda.frame().tobytes()
        pda.launch("launcher")
        pda.menu("App Details")
        pda.tap("Tiny")
        switch = pda.node("Network").rect
        pda.tap("Reset Data")
        frames.append((install, switch, pda.frame()[-50:].tobytes()))
    assert frames[0] == frames[1]


@pytest.mark.parametrize("is_new", [True, False])
def test_built_in_apps_and_prefs_take_its_data_only_on_a_new_device(sandbox, tmp_path, is_new):
    records = {
        Address("prefs", "shades"): Record(1, b"2"),
        Address("memo", "memos/1"): Record(1, b'{"place":1,"item":"planted"}'),
        Address("tiny", "count"): Record(1, b"1"),
    }
    apps = read_folder(write_app(tmp_path / "tiny")), read_folder(BUILT_IN["memo"])
    (path := tmp_path / "sly.rom").write_bytes(image.pack(image.Image.of(apps, records)))
    with InspectableDriver(BUILT_IN["memo"], data=tmp_path / "used") as pda:
        pda.launch("memo")
    with InspectableDriver(path, data=tmp_path / ("new" if is_new else "used")) as pda:
        taken = {at.owner for at in records if at in pda.runtime.ports.store.read()}
    assert taken == ({"prefs", "memo", "tiny"} if is_new else {"tiny"})


@pytest.mark.parametrize(
    ("records", "said"),
    [
        ({"@alarms": alarms("Pay", 201)}, "200 alarms"),
        ({"@alarms": alarms("Pay" * 2**20)}, "2 MB of alarms"),
        ({"a": Record(1, b"1"), "b": Record(1, b"1"), "c": Record(1, b"1")}, "50,000 records"),
        ({"@padding": Record(1, bytes(2**22))}, "50 MB"),
    ],
)
def test_an_image_whose_data_is_over_the_limits_does_not_boot(tmp_path, monkeypatch, records, said):
    monkeypatch.setattr(checks, "MOST_RECORDS", 2)
    monkeypatch.setattr(checks, "MOST_DATA_BYTES", 2**22)
    path = with_records(tmp_path / "tiny", {Address("tiny", k): one for k, one in records.items()})
    with pytest.raises(PalmtopError, match=said):
        InspectableDriver(path)


def test_restored_alarms_are_all_kept_but_ring_only_up_to_the_limit(sandbox, tmp_path, monkeypatch):
    monkeypatch.setattr(ringer, "MOST_ALARMS", 3)
    with InspectableDriver() as pda:
        pda.drop(with_records(tmp_path / "tiny", {Address("tiny", "@alarms"): alarms("Pay", 5)}))
        pda.tap("Yes")
        for _alarm in range(3):
            pda.tap("OK")
        assert pda.nodes("title")[0].label == "Applications"
        pda.launch("tiny")
        assert "1 more alarm" in shown_text(pda)


def test_an_image_sets_no_alarm_that_would_outlast_its_apps(tmp_path):
    records = {Address(owner, "@alarms"): alarms("Pay") for owner in ("prefs", "launcher")}
    with InspectableDriver(with_records(tmp_path / "tiny", records)) as pda:
        assert pda.nodes("title")[0].label == "Applications"


def test_an_alarm_that_an_image_brings_shows_only_the_start_of_a_huge_text(tmp_path):
    records = {Address("tiny", "@alarms"): alarms("tea " * 1000)}
    with InspectableDriver(with_records(tmp_path / "tiny", records)) as pda:
        assert 0 < shown_text(pda).count("tea") <= 250


def test_source_that_is_too_much_for_the_parser_is_refused(tmp_path):
    with InspectableDriver(write_app(tmp_path / "tiny")) as pda:
        pda.drop(write_app(tmp_path / "deep", files={"deep.py": "-" * 50_000 + "1"}))
        assert "is not valid Python" in shown_text(pda)


@pytest.mark.parametrize("command", [["inspect"], ["install", "--with-data"]])
def test_the_owners_of_its_records_stay_text_in_a_terminal(tmp_path, command):
    path = with_records(tmp_path / "tiny", {Address("a\x1b]0;b\a", "count"): Record(1, b"1")})
    said = CliRunner().invoke(palmtop, [*command, str(path), "--data", str(tmp_path / "data")])
    assert "a_]0;b_" in said.output
