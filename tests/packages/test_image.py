import io
import json
import shutil
import zipfile
from contextlib import suppress
from hashlib import sha256
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.core.errors import PalmtopError
from device.hosts.desktop.apps.reading import read_image
from device.packages import image
from device.packages.backups import backup_of
from device.packages.bundle import Bundle
from device.packages.image import Image
from device.system.records.record import Address, Record
from tests.samples import SAMPLES
from tools import build_roms

FILES = {
    "app.toml": b'id = "a"\nname = "A"\nversion = "1"\nentry = "app:A"\n',
    "app.py": b"",
    "art/grün.txt": b"#",
}
RECORDS = {Address("a", "count"): Record(1, b"\xff not even JSON")}
PACKED = image.pack(Image.of([Bundle(FILES, "a")], RECORDS))


def entries_of(packed):
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


ENTRIES = entries_of(PACKED)
MANIFEST = json.loads(ENTRIES["manifest.json"])


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return packed.getvalue()


def with_manifest(**changes):
    return ENTRIES | {"manifest.json": json.dumps(MANIFEST | changes)}


def unpack(packed):
    return image.unpack(io.BytesIO(packed), "some.rom")


def is_the_original(found):
    return ([b.files for b in found.bundles], found.start, found.records) == ([FILES], "a", RECORDS)


@pytest.mark.parametrize(
    "respell",
    [
        lambda name: name,
        lambda name: f"./{name}",
        lambda name: f"some folder/{name}",
        lambda name: name.replace("/", "\\"),
        lambda name: name.replace("ü", "u\u0308"),
    ],
)
def test_an_image_zipped_again_by_another_tool_still_works(respell):
    litter = ["apps/", ".DS_Store", "__MACOSX/._manifest.json", "apps/a/__pycache__/app.pyc"]
    entries = ENTRIES | dict.fromkeys(litter, b"")
    respelled = {respell(name): data for name, data in reversed(entries.items())}
    assert is_the_original(unpack(zipped(respelled, zipfile.ZIP_STORED)))


def test_an_image_unpacked_to_disk_and_zipped_again_still_works(tmp_path):
    zipfile.ZipFile(io.BytesIO(PACKED)).extractall(tmp_path / "unpacked")
    shutil.make_archive(tmp_path / "again", "zip", tmp_path / "unpacked")
    assert is_the_original(read_image(tmp_path / "again.zip"))


OUTSIDE = "../x", "/x", "C:x", "a\\..\\..\\x"


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({"readme": b""}, "no manifest.json"),
        (ENTRIES | {"manifest.json": b"{"}, "manifest.json is unreadable"),
        (ENTRIES | {"apps/a/app.py": b"pass"}, "app.py does not match its checksum"),
        (ENTRIES | {"apps/a/more.py": b""}, "more.py is not in its manifest"),
        ({k: v for k, v in ENTRIES.items() if "app.py" not in k}, "app.py is missing"),
        (with_manifest(format=3, apps="changed"), "newer Palmtop"),
        (with_manifest(api=image.API_VERSION + 1), "newer Palmtop"),
        (with_manifest(format=0), "manifest.json is unreadable"),
        (with_manifest(start="b"), "starts with 'b'"),
        (with_manifest(apps=[{"id": "b", "name": "", "version": ""}]), "lists the app 'b'"),
        *[(ENTRIES | {name: b""}, "points outside") for name in OUTSIDE],
        ({"big": bytes(32 * 2**20 + 1)}, "more than 32 MB"),
        ({str(n): b"" for n in range(2001)}, "more than 2,000 files"),
        ({"apps/a/data/records.json": bytes(32 * 2**20 + 1)}, r"\(apps/a/\) holds more than 32"),
    ],
)
def test_a_bad_image_is_refused_by_name_and_cause(entries, cause):
    with pytest.raises(PalmtopError, match=f"some.rom .*{cause}"):
        unpack(zipped(entries))


@pytest.mark.parametrize("folder", ["", "a/", "project-main/apps/a/", "apps/a/"])
def test_an_apps_zipped_folder_gives_the_app_and_nothing_else(folder):
    left_out = ["tests/test_a.py", "tests/old/app.toml", "a.rom", "env/pyvenv.cfg", "env/lib/x.py"]
    left_out += ["mine/device.db", "mine/files/diary.txt", ".git/HEAD"]
    own = FILES | {"manifest.json": b"the app's own"}
    entries = own | dict.fromkeys(left_out, b"")
    found = unpack(zipped({folder + path: data for path, data in entries.items()}))
    assert ([bundle.files for bundle in found.bundles], found.start) == ([own], "a")


def test_several_zipped_folders_give_an_app_each_unless_two_share_an_id():
    entries = {f"{folder}/{path}": data for folder in ("a", "ab") for path, data in FILES.items()}
    with pytest.raises(PalmtopError, match="holds the app 'a' twice"):
        unpack(zipped(entries))
    entries["ab/app.toml"] = FILES["app.toml"].replace(b'"a"', b'"b"')
    assert [bundle.id for bundle in unpack(zipped(entries)).bundles] == ["a", "b"]


def test_a_backup_that_lost_its_manifest_is_not_taken_for_apps_without_data():
    with pytest.raises(PalmtopError, match=r"no manifest\.json"):
        unpack(zipped({path: data for path, data in ENTRIES.items() if path != "manifest.json"}))


def test_a_huge_listing_is_refused_before_it_is_parsed(monkeypatch):
    packed = PACKED + PACKED[PACKED.index(b"PK\1\2") :][:60] * 40_000
    monkeypatch.delattr(zipfile, "ZipFile")
    with pytest.raises(PalmtopError, match="more than 20,000 files"):
        unpack(packed)


@pytest.mark.parametrize("method", ["DEFLATED", "BZIP2", "LZMA", "ZSTANDARD"])
def test_damaged_data_of_any_compression_method_is_refused(method):
    if not hasattr(zipfile, f"ZIP_{method}"):
        pytest.skip("Zstandard came with Python 3.14")
    packed = zipped(ENTRIES, getattr(zipfile, f"ZIP_{method}"))
    assert is_the_original(unpack(packed))
    start = packed.index(b"manifest.json") + len(b"manifest.json")
    for place in start, start + 20:
        with pytest.raises(PalmtopError, match=r"some\.rom is damaged"):
            unpack(packed[:place] + b"\x07" * 8 + packed[place + 8 :])


def test_a_zip_with_a_password_says_so():
    packed = bytearray(PACKED)
    packed[packed.index(b"PK\1\2") + 8] |= 1
    with pytest.raises(PalmtopError, match="has a password"):
        unpack(packed)


def test_a_backup_of_which_nothing_is_left_is_refused_with_the_cause():
    packed = bytearray(zipped(ENTRIES, zipfile.ZIP_STORED))  # As unreadable as if encrypted.
    packed[packed.index(b"PK\1\2") + 8] |= 1
    with pytest.raises(PalmtopError, match="has a password"):
        image.salvage(io.BytesIO(packed), "some.rom")


@given(st.integers(0, PACKED.rindex(b"palmtop-sha256:") - 1))
def test_an_image_cut_anywhere_is_refused(length):
    with pytest.raises(PalmtopError, match="cut short"):
        unpack(PACKED[:length])


@given(st.lists(st.tuples(st.integers(0, len(PACKED) - 1), st.integers(0, 255)), max_size=4))
def test_damage_anywhere_is_refused_or_harmless(flips):
    packed = bytearray(PACKED)
    for place, value in flips:
        packed[place] = value
    with suppress(PalmtopError):
        assert is_the_original(unpack(packed))


def parts_of(found):
    parts = {f"app {bundle.id}": bundle.files for bundle in found.bundles}
    parts |= {f"data of {at.owner}": (at, record) for at, record in found.records.items()}
    return parts | {f"file {name}": data for name, data in found.files.items()}


def each_flip(packed):
    for bit in range(8 * len(packed)):
        flipped = bytearray(packed)
        flipped[bit // 8] ^= 1 << bit % 8
        yield io.BytesIO(flipped)


@pytest.fixture
def stride(request):
    """Every seventh bit reaches every byte. `--long` flips them all."""
    return 1 if request.config.getoption("--long") else 7


def test_a_flipped_bit_of_a_backup_is_noticed_and_costs_at_most_the_part_that_it_names(stride):
    records = RECORDS | {Address("b", "memos/1"): Record(1, b'"milk"')}
    backup = backup_of([Bundle(FILES, "a")], records, {"ü.txt": b"text"})
    whole, losses = parts_of(backup), set()
    for file in islice(each_flip(image.pack(backup)), 0, None, stride):
        found = image.salvage(file, "some.rom")
        (said,) = map(str, found.damage)
        parts = parts_of(found)
        assert parts == {name: whole[name] for name in parts}
        assert whole.keys() - parts.keys() == {name for name in whole if f"{name} is" in said}
        losses |= whole.keys() - parts.keys()
    assert losses == whole.keys()


def test_no_flipped_bit_of_an_image_changes_its_app(stride):
    for file in islice(each_flip(image.pack(Image.of([Bundle(FILES, "a")]))), 0, None, stride):
        with suppress(PalmtopError):
            found = image.salvage(file, "some.rom")
            assert ([bundle.files for bundle in found.bundles], found.has_manifest) == (
                [FILES],
                True,
            )


def test_a_flipped_bit_in_a_format_1_backup_changes_nothing_that_it_does_not_name(stride):
    packed = (SAMPLES / "formats" / "backup-1.rom").read_bytes()
    whole = unpack(packed)
    for file in islice(each_flip(packed), 0, None, 13 * stride):
        found = image.salvage(file, "some.rom")
        said = " ".join(map(str, found.damage))
        assert found.records == ({} if "records.json is damaged" in said else whole.records)
        apps = [] if "memo is damaged" in said else whole.bundles
        assert [app.files for app in found.bundles] == [app.files for app in apps]


def test_a_backup_that_is_cut_short_keeps_its_data_and_names_the_app_that_it_lost():
    found = image.salvage(io.BytesIO(PACKED[: PACKED.index("apps/a/art/grün".encode())]), "a.rom")
    assert (found.records, found.bundles) == (RECORDS, [])
    assert list(map(str, found.damage)) == ["The app a is damaged, and is left out."]


@pytest.mark.parametrize("name", [".a", "Thumbs.db", "a\\b", "C:x", "%41", "u\u0308", "../up"])
def test_any_name_of_a_file_or_an_owner_comes_back(name):
    records = {Address(name, "key"): Record(1, b"1")}
    found = unpack(image.pack(backup_of([], records, {name: b"x"})))
    assert (found.records, found.files) == (records, {name: b"x"})


json_keys = st.sampled_from(["id", "name", "version", "x"])
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(json_keys, inner),
    max_leaves=6,
)


@given(st.sampled_from(sorted(MANIFEST)), json_values)
def test_any_manifest_is_refused_or_holds_only_the_real_app(key, value):
    with suppress(PalmtopError):
        found = unpack(zipped(with_manifest(**{key: value})))
        assert [bundle.files for bundle in found.bundles] == [FILES]


@given(st.sampled_from(["apps/a/app.toml", "data/a.json"]), st.binary(max_size=40))
def test_any_content_with_a_true_checksum_is_refused_or_read(path, data):
    entries = with_manifest(files=MANIFEST["files"] | {path: sha256(data).hexdigest()})
    with suppress(PalmtopError):
        assert unpack(zipped(entries | {path: data})).records == {}


@pytest.mark.parametrize("path", build_roms.images(), ids=lambda path: path.name)
def test_the_shipped_images_are_not_stale(path):
    fresh = entries_of(image.pack(build_roms.images()[path]))
    shipped = entries_of(path.read_bytes())
    stale = [name for name in fresh | shipped if fresh.get(name) != shipped.get(name)]
    assert not stale, "run: python3 tools/dev.py roms"
