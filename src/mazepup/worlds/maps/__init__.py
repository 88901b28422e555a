"""Read mazes in the forms that people type, paste and download. docs/maps.md lists them."""

from typing import TYPE_CHECKING

from mazepup.basics.lazy import on_demand

__all__ = [
    "FORMATS",
    "Layout",
    "UnclearMapError",
    "read_bytes",
    "read_map_file",
    "read_pixels",
    "read_rows",
    "read_text",
]

if TYPE_CHECKING:
    from mazepup.worlds.maps.choices import UnclearMapError
    from mazepup.worlds.maps.layout import Layout
    from mazepup.worlds.maps.reading import read_bytes, read_map_file, read_pixels
    from mazepup.worlds.maps.symbols import FORMATS
    from mazepup.worlds.maps.written import read_rows, read_text
else:
    _OTHERS = {"FORMATS": "symbols", "Layout": "layout", "UnclearMapError": "choices"}
    _OTHERS |= dict.fromkeys(("read_rows", "read_text"), "written")
    __getattr__ = on_demand(__name__, dict.fromkeys(__all__, "reading") | _OTHERS)
