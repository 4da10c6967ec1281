"""A map's files, as pytiled-parser's layers and tilesets.

The library's `parse_map` opens files on a disk, and an app's files are in memory. So this opens
them, and hands each layer and tileset to the library.
"""

import base64
import json
import posixpath
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pytiled_parser import Color, Layer, Tileset
from pytiled_parser.parsers.json.layer import parse as json_layer
from pytiled_parser.parsers.json.tileset import parse as json_tileset
from pytiled_parser.parsers.tmx.layer import parse as tmx_layer
from pytiled_parser.parsers.tmx.tileset import parse as tmx_tileset
from pytiled_parser.util import parse_color

from ...core.errors import PalmtopError
from ...core.geometry import Size
from .. import textfiles
from . import features

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Read = Callable[[str], bytes]

_LAYER_TAGS = "layer", "objectgroup", "imagelayer", "group"
# A sprite's properties are saved with it, so each must be a plain value.
_PLAIN_TYPES = {"color": "string", "file": "string", "object": "int"}


class Document(NamedTuple):
    path: str
    size: Size  # In tiles.
    tile: Size
    background: Color | None
    layers: list[Layer]
    tilesets: list[Tileset]  # Each picture's path starts at the app's folder.


def read(read_file: Read, path: str) -> Document:
    with _reading(path):
        root = _opened(read_file, path)
        if isinstance(root, Element):
            head, tilesets = root.attrib, root.findall("tileset")
            layers = [tmx_layer(one, "utf-8") for one in root if one.tag in _LAYER_TAGS]
        else:
            head, tilesets = root, root["tilesets"]
            layers = [json_layer(one, "utf-8") for one in root["layers"]]
        kind = head["orientation"]
        features.refuse(path, "the map", {f"the {kind} orientation": kind != "orthogonal"})
        return Document(
            path,
            Size(int(head["width"]), int(head["height"])),
            Size(int(head["tilewidth"]), int(head["tileheight"])),
            parse_color(head["backgroundcolor"]) if "backgroundcolor" in head else None,
            layers,
            [_tileset(read_file, path, one) for one in tilesets],
        )


def _tileset(read_file: Read, path: str, raw: Any) -> Tileset:
    first, source = int(raw.get("firstgid")), raw.get("source")
    path = _beside(path, source) if source else path
    with _reading(path):
        raw = _opened(read_file, path) if source else raw
        tileset = (tmx_tileset if isinstance(raw, Element) else json_tileset)(raw, first, "utf-8")
    if tileset.image:
        tileset.image = Path(_beside(path, tileset.image.as_posix()))
    return tileset


def _beside(path: str, name: str) -> str:
    folder = posixpath.dirname(path.replace("\\", "/"))
    found = posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))
    if found.startswith(("../", "/")) or ":" in found:
        raise PalmtopError(f"{path} uses {name}, which is outside the app's folder. Move it there.")
    return found


@contextmanager
def _reading(path: str) -> Iterator[None]:
    try:
        yield
    except PalmtopError:
        raise
    except Exception as error:  # The library and the decompressors raise many kinds.
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise PalmtopError(f"{path} cannot be read: {cause}. Save it again in Tiled.") from None


def _opened(read_file: Read, path: str) -> Any:
    """The file's tree, checked, and with nothing left in it that the library cannot read."""
    text = textfiles.decode_file(read_file(path), path).lstrip()
    root = ElementTree.fromstring(text) if text.startswith("<") else json.loads(text)
    for tag, node in _nodes(root):
        features.check_node(path, tag, node)
        if tag == "property" and node.get("type") in _PLAIN_TYPES:
            node["type"] = _PLAIN_TYPES[node["type"]]
        elif tag == "object":  # TMX leaves out a side of 0.
            node.update({"width": "0", "height": "0"} | node)
        elif "data" in node:
            _simplify_json_data(node)
    for data in root.iter("data") if isinstance(root, Element) else ():
        _simplify_tmx_data(data)
    return root


def _simplify_json_data(layer: dict[str, Any]) -> None:
    if layer.get("encoding") == "csv":
        del layer["encoding"]
    elif layer.setdefault("compression", "") == "zstd":
        layer.update(data=_without_zstd(layer["data"]), compression="")


def _simplify_tmx_data(data: Element) -> None:
    if "encoding" not in data.attrib:
        data.text = ",".join(tile.get("gid", "0") for tile in data)
    elif data.get("compression") == "zstd":
        data.text = _without_zstd(data.text or "")
        del data.attrib["compression"]


def _nodes(node: Any, tag: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """The attributes of each part of a tree. In JSON, only a property is given its tag."""
    if isinstance(node, Element):
        yield from ((one.tag, one.attrib) for one in node.iter())
    elif isinstance(node, dict):
        yield tag, node
        for key, value in node.items():
            for child in value if isinstance(value, list) and key != "data" else ():
                yield from _nodes(child, "property" if key == "properties" else "")


def _without_zstd(text: str) -> str:
    return base64.b64encode(zstd.decompress(base64.b64decode(text))).decode()
