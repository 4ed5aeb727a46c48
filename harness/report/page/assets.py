"""The page's scripts and styles, the charting library, and how data is packed beside them."""

import base64
import gzip
import hashlib
import json
from dataclasses import dataclass
from importlib import metadata
from importlib.resources import files
from pathlib import Path

# They become one module, so each may use what another defines. The last starts the page.
_SCRIPTS = (
    "dom",
    "data",
    "route",
    "search",
    "copy",
    "axes",
    "charts",
    "findings",
    "matrix",
    "sizes",
    "op",
    "main",
)
_STYLES = ("base", "states", "overview", "findings", "tables")
# Higher levels save a few percent more, and take twice as long.
_COMPRESSION = 4


@dataclass(frozen=True)
class Assets:
    """What is inlined in the page, so that it needs no other file."""

    script: str
    style: str
    # Packed, and run only when a chart is first shown.
    bokeh: str
    # Lets these two scripts run, and nothing else run or load.
    policy: str


def _pack(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, _COMPRESSION, mtime=0)).decode()


def pack_json(data: object) -> str:
    return _pack(json.dumps(data, separators=(",", ":"), allow_nan=False).encode())


def _joined(folder: str, names: tuple[str, ...], suffix: str) -> str:
    return "\n".join((files(__package__) / folder / f"{name}.{suffix}").read_text("utf-8") for name in names)


def _digest(script: bytes) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script).digest()).decode()}'"


def _bokeh() -> bytes:
    """BokehJS and its plotting interface, from the installed package, which is slow to import."""
    folder = metadata.distribution("bokeh").locate_file("bokeh/server/static/js")
    return b"\n".join(Path(f"{folder}/{name}.min.js").read_bytes() for name in ("bokeh", "bokeh-api"))


def load() -> Assets:
    script, bokeh = _joined("scripts", _SCRIPTS, "js"), _bokeh()
    policy = (
        f"default-src 'none'; script-src {_digest(script.encode())} {_digest(bokeh)}; "
        "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
    )
    return Assets(script, _joined("styles", _STYLES, "css"), _pack(bokeh), policy)
