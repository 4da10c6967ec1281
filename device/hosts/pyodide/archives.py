"""Packs files for Pyodide. The same files always give the same bytes."""

import gzip
import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

import msgspec

Files = Mapping[str, bytes]


def read_tree(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_tree(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def unzip(file: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def compress(data: bytes, level: int = 9) -> bytes:
    return gzip.compress(data, level, mtime=0)


def concatenate(files: Files) -> bytes:
    """A line of JSON with each path and size, and then all the contents."""
    listing = [(path, len(data)) for path, data in files.items()]
    return msgspec.json.encode(listing) + b"\n" + b"".join(files.values())


def separate(joined: bytes) -> dict[str, bytes]:
    """The reverse of `concatenate`."""
    stream = io.BytesIO(joined)
    listing = msgspec.json.decode(stream.readline(), type=list[tuple[str, int]])
    return {path: stream.read(size) for path, size in listing}
