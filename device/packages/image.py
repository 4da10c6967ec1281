"""Device images: a zip of apps, and perhaps their data, with a manifest of checksums."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import IO, Annotated, Self, TypeVar
from urllib.parse import quote, unquote

import msgspec
from msgspec.structs import replace

from ..core.errors import PalmtopError
from ..core.text import Text, _
from ..sync.shelf import LEARNED_KEY
from ..system.app_set import LAUNCHER, PREFS
from ..system.grants import GRANTS_KEY, Grants, stored_grants, without_grants
from ..system.records.record import Address, Record, StoredRecord, from_list, to_list
from ..system.records.trash import without_discarded
from . import textfiles, zipped_folders, zips
from .bundle import Bundle
from .limits import check_entries
from .zips import damaged

T = TypeVar("T")

FORMAT_VERSION = 2  # It changed only how data is held, so an image without any is still format 1.
API_VERSION = 3  # Raise it in each release that adds to the API, so an older one says to update.

SIGNATURE = rb"PK\x03\x04.{26}(apps/|data/records|manifest\.json)"
_LISTED_FILE = b"PK\x01\x02"  # Each entry of a zip's directory begins so.
_LISTED_PART = re.compile(_LISTED_FILE + rb".{42}[^\0\1]*?(app\.toml|\.json)", re.S | re.I)

_MANIFEST = "manifest.json"
_ALL_RECORDS = "data/records.json"  # In format 1. Format 2 has an entry for each owner.
# A part is what damage costs: one app, one owner's records or one file.
_PART = re.compile(r"apps/[^/]+/|data/[^/]+\.json$|files/[^/]+$")


class Image(msgspec.Struct, frozen=True):
    bundles: Sequence[Bundle]
    start: str | None = None
    records: Mapping[Address, Record] | None = None  # None if it was exported without data.
    files: Mapping[str, bytes] = {}  # The user's, by name.
    is_backup: bool = False  # It counts on the built-in apps, and does not hold them.
    # These three describe the file that it was read from.
    format: int = 1
    has_manifest: bool = True  # A zip of app folders has none, and so no checksums.
    damage: Sequence[Text] = ()  # A sentence for each part that `salvage` had to leave out.

    @classmethod
    def of(cls, bundles: Sequence[Bundle], records: Mapping[Address, Record] | None = None) -> Self:
        """An image of one app starts in it."""
        return cls(bundles, bundles[0].id if len(bundles) == 1 else None, records)


_Version = Annotated[int, msgspec.Meta(ge=1)]


class _Versions(msgspec.Struct):
    format: _Version
    api: _Version = 1


class _Listed(msgspec.Struct):
    id: str
    name: str
    version: str


class _Manifest(msgspec.Struct, omit_defaults=True):
    format: int
    api: int
    apps: list[_Listed]
    start: str | None
    files: dict[str, str]
    backup: bool = False


def is_image(name: str, start: bytes) -> bool:
    """The name alone will not do, since a phone may have changed it.

    A `.zip` counts as one, unless `start` reaches its directory and that lists no app or data.
    """
    if name.lower().endswith(".rom") or re.match(SIGNATURE, start, re.DOTALL):
        return True
    is_zip = name.lower().endswith(".zip")
    return is_zip and (_LISTED_FILE not in start or bool(_LISTED_PART.search(start)))


def pack(image: Image, name: str = "The image") -> bytes:
    """The same image always gives the same bytes. What the user threw away is left out."""
    bundles = sorted(image.bundles, key=lambda bundle: bundle.id)
    has_data = image.records is not None
    by_owner = defaultdict(list)
    for record in to_list(without_discarded(image.records or {})):
        by_owner[record.owner].append(record)
    files = {f"data/{_escaped(owner)}.json": _json(own) for owner, own in by_owner.items()}
    files |= {f"files/{_escaped(file)}": data for file, data in sorted(image.files.items())}
    files |= {f"apps/{b.id}/{path}": data for b in bundles for path, data in b.files.items()}
    listed = [_Listed(b.id, b.descriptor.name, b.descriptor.version) for b in bundles]
    digests = {path: sha256(data).hexdigest() for path, data in sorted(files.items())}
    version = FORMAT_VERSION if has_data else 1
    manifest = _Manifest(version, API_VERSION, listed, image.start, digests, image.is_backup)
    head = {_MANIFEST: _json(manifest)}
    # A backup that is cut short then loses its apps first, and can still name what it lost.
    files = head | files if has_data else dict(sorted((files | head).items()))
    check_entries(name, ((path, len(data)) for path, data in files.items()))
    return zips.zip_up(files, sealed=has_data)


def unpack(file: IO[bytes], name: str) -> Image:
    """Checks the whole image, and runs none of its code."""
    image, errors = _read(zips.unzip(file.read(), name), name)
    if errors:
        raise errors[0]
    return image


def salvage(file: IO[bytes], name: str) -> Image:
    """As `unpack`, but an image with data loses only its damaged parts, and names them."""
    data = file.read()
    try:
        files, errors = zips.unzip(data, name), []
    except PalmtopError as error:
        files, errors = _files_of_damaged(data, name), [error]
        if not files:
            raise
    image, more = _read(files, name)
    errors += more
    if errors and (image.records is None or not (image.records or image.files or image.bundles)):
        raise errors[0]
    if not image.damage and (errors or zips.has_broken_seal(data)):
        harmless = _("The file is damaged, but all of its contents are intact.")
        return replace(image, damage=[harmless])
    return image


def _files_of_damaged(data: bytes, name: str) -> dict[str, bytes]:
    """Nothing, unless the manifest or else the zip's listing tells what is missing."""
    with suppress(PalmtopError):
        files = zips.intact_entries(data, name)
        if _MANIFEST in files:
            return files
        if _MANIFEST in (paths := zips.listed_paths(data, name)):
            digests = {p: sha256(files.get(p, b"")).hexdigest() for p in filter(_PART.match, paths)}
            ids = sorted({path.split("/")[1] for path in digests if path.startswith("apps/")})
            listed = [_Listed(app_id, "", "") for app_id in ids]
            return files | {_MANIFEST: _json(_Manifest(1, 1, listed, None, digests))}
    return {}


def _read(files: dict[str, bytes], name: str) -> tuple[Image, list[PalmtopError]]:
    """The sound parts of an image, and what is wrong with the others."""
    if zipped_folders.holds_app_folders(files):
        return replace(Image.of(zipped_folders.read(files, name)), has_manifest=False), []
    files = _without_top_folder(files)
    manifest = _manifest_of(files, name)
    parts = defaultdict[str, list[str]](list, {f"apps/{app.id}/": [] for app in manifest.apps})
    for path in manifest.files:
        parts[found[0] if (found := _PART.match(path)) else path].append(path)
    records: dict[Address, Record] = {}
    bundles, user_files, errors, damage = [], {}, [], []
    for part, paths in parts.items():
        kind, _slash, title = unquote(part.removesuffix("/")).partition("/")
        try:
            own = _take_verified(files, paths, manifest, name)
            if kind == "data":
                records |= from_list(_decoded(own, part, list[StoredRecord], name))
            elif kind == "files" and part in own:
                user_files[title] = own[part]
            elif kind == "apps":
                bundles.append(_bundle_of(own, title, name))
        except PalmtopError as error:
            errors.append(error)
            damage.append(_describe_loss(kind, title))
    if unlisted := files.keys() - {_MANIFEST}:
        errors.append(damaged(name, f"{min(unlisted)} is not in its manifest"))
    start = next((bundle.id for bundle in bundles if bundle.id == manifest.start), None)
    if start != manifest.start:
        errors.append(damaged(name, f"it starts with {manifest.start!r}, which it does not hold"))
    has_data = manifest.format > 1 or any(part.startswith("data/") for part in parts)
    kept = without_discarded(_without_privileges(records)) if has_data else None
    image = Image(bundles, start, kept, user_files, manifest.backup, manifest.format, damage=damage)
    return image, errors


def _without_privileges(records: Mapping[Address, Record]) -> dict[Address, Record]:
    """No one could delete an alarm of the launcher or Prefs.

    Only the user grants anything, so an app's grants keep no more than which code saved its data,
    and a sync asks anew about any other code.
    """
    kept = {
        at: record
        for at, record in without_grants(records).items()
        if not (at.key == LEARNED_KEY or (at.owner in (LAUNCHER, PREFS) and at.key.startswith("@")))
    }
    for owner in {at.owner for at in kept} - {LAUNCHER, PREFS}:
        if grants := stored_grants(owner, records):
            kept[Address(owner, GRANTS_KEY)] = Grants(grants.digest, is_visitor=True).record()
    return kept


def _manifest_of(files: Mapping[str, bytes], name: str) -> _Manifest:
    versions = _decoded(files, _MANIFEST, _Versions, name)
    if versions.format > FORMAT_VERSION or versions.api > API_VERSION:
        raise PalmtopError(
            f"{name} is from a newer Palmtop: format {versions.format} and API {versions.api}, "
            f"where this one has format {FORMAT_VERSION} and API {API_VERSION}. Update Palmtop."
        )
    return _decoded(files, _MANIFEST, _Manifest, name)


def _bundle_of(files: Mapping[str, bytes], app_id: str, name: str) -> Bundle:
    prefix = f"apps/{app_id}/"
    if not files:
        raise damaged(name, f"its manifest lists the app {app_id!r} wrongly")
    own = {path.removeprefix(prefix): data for path, data in files.items()}
    bundle = Bundle(own, str(Path(name, prefix)))
    if bundle.id != app_id:
        raise damaged(name, f"{prefix}app.toml has another id")
    return bundle


def _describe_loss(kind: str, title: str) -> Text:
    if kind == "apps":
        return _("The app {name} is damaged, and is left out.", name=title)
    if kind == "data" and f"data/{title}" != _ALL_RECORDS:
        return _("The data of {name} is damaged, and is left out.", name=title[: -len(".json")])
    return _("The file {name} is damaged, and is left out.", name=title)


def _escaped(name: str) -> str:
    """One that no zip tool takes for a path, and that reading does not ignore."""
    escaped = quote(name, safe=" ()")
    return f"%{ord(name[0]):02X}{escaped[1:]}" if zips.is_ignored(escaped) else escaped


def _without_top_folder(files: dict[str, bytes]) -> dict[str, bytes]:
    """Zipping the unpacked folder, and not its contents, puts everything one level down."""
    roots = [path[: -len(_MANIFEST)] for path in files if path.split("/")[-1] == _MANIFEST]
    root = min(roots, key=len, default="")
    return {path.removeprefix(root): data for path, data in files.items()}


def _take_verified(
    files: dict[str, bytes], paths: Iterable[str], manifest: _Manifest, name: str
) -> dict[str, bytes]:
    verified = {}
    for path in paths:
        if (data := files.pop(unicodedata.normalize("NFC", path), None)) is None:
            raise damaged(name, f"{path} is missing")
        if sha256(data).hexdigest() != manifest.files[path].lower():
            raise damaged(name, f"{path} does not match its checksum")
        verified[path] = data
    return verified


def _decoded(files: Mapping[str, bytes], path: str, kind: type[T], name: str) -> T:
    if path not in files:
        raise damaged(name, f"it has no {path}")
    try:
        return msgspec.json.decode(textfiles.decode_file(files[path], f"{name}: {path}"), type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise damaged(name, f"{path} is unreadable ({error})") from None


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n"
