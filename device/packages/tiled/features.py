"""What Tiled can do and a tile map cannot. Each is refused by the name that Tiled gives it."""

from collections.abc import Mapping
from typing import Any

from pytiled_parser import Layer, Tile, Tileset, tiled_object

from ...core.errors import PalmtopError
from ...core.geometry import Size
from ...graphics.map_plans import MOST_CELLS

FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
TILE_BITS = (1 << 28) - 1

_SHAPES = tiled_object.Rectangle, tiled_object.Point, tiled_object.Tile


def refuse(path: str, where: str, found: Mapping[str, object]) -> None:
    """Raises for the first of these features that is in use."""
    for feature, is_used in found.items():
        if is_used:
            raise PalmtopError(
                f"{path}: {where} uses {feature}, which Palmtop lacks. Change that in Tiled."
            )


def check_node(path: str, tag: str, node: Mapping[str, Any]) -> None:
    """What the library would pass over, stumble on, or spend long on."""
    kind = node.get("type")
    found = {
        "the setting Infinite": node.get("infinite") in ("1", True),
        "an object template": "template" in node,
        "an image layer": tag == "imagelayer" or (kind == "imagelayer" and "image" in node),
        "a blend mode": node.get("mode", "normal") != "normal",
        "the capsule shape": tag == "capsule" or node.get("capsule"),
        f"a property of the type {kind}": tag == "property" and kind in ("class", "list"),
    }
    refuse(path, repr(node["name"]) if node.get("name") else "it", found)
    is_grid = tag == "layer" or kind == "tilelayer"
    if is_grid and int(node.get("width", 0)) * int(node.get("height", 0)) > MOST_CELLS:
        raise PalmtopError(f"{path} is too large. Keep it within {MOST_CELLS:,} tiles.")


def check_layer(path: str, layer: Layer, *, is_drawn: bool) -> None:
    found = {
        "an offset": any(layer.offset),
        "a parallax factor": layer.parallax_factor != (1, 1),
        "opacity": is_drawn and layer.opacity != 1,
        "a tint color": is_drawn and layer.tint_color,
        "the property solid on a whole layer": "solid" in map(str.lower, layer.properties or ()),
    }
    refuse(path, f"the layer {layer.name!r}", found)


def tileset_features(tileset: Tileset, tile: Size) -> dict[str, object]:
    """What stops its tiles from being drawn. It may still mark the places of objects."""
    size = tileset.tile_width, tileset.tile_height
    return {
        "a collection of images": tileset.image is None,
        "a tile size other than the map's": size != tile,
        "a drawing offset": any(tileset.tile_offset or ()),
        "a transparent color in place of a transparent picture": tileset.transparent_color,
    }


def check_tile(path: str, name: str, tile: Tile, gid: int, size: Size) -> None:
    shapes, is_turned = getattr(tile.objects, "tiled_objects", ()), gid & FLIPPED_DIAGONALLY
    found = {
        "collision shapes in place of the property solid": shapes,
        "a rotation though it is not square": is_turned and size.width != size.height,
    }
    refuse(path, f"the tile {name!r}", found)


def check_object(path: str, thing: tiled_object.TiledObject) -> None:
    found = {
        f"the {type(thing).__name__.lower()} shape": not isinstance(thing, _SHAPES),
        "rotation": thing.rotation,
    }
    refuse(path, f"the object {thing.id}", found)


def check_tile_object(path: str, thing: tiled_object.Tile, tileset: Tileset, tile: Tile) -> None:
    size = tile.width or tileset.tile_width, tile.height or tileset.tile_height
    found = {
        "a vertical flip": thing.gid & FLIPPED_DOWN,
        "a scaled tile": thing.size != size,
        "an object alignment": tileset.alignment not in (None, "unspecified", "bottomleft"),
        "a drawing offset": any(tileset.tile_offset or ()),
    }
    refuse(path, f"the object {thing.id}", found)
