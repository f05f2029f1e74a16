"""One frame, step by step, as a page that needs no other file."""

import base64
import hashlib
import io
import json
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from PIL import Image

from freedirect.api.names import printable
from shim import Problem
from shim.replay.playing import Frame, Note, Recording

_HERE = Path(__file__).parent
_MOST_STEPS = 100_000
_LARGEST = 256 << 20  # bytes of pictures


def page(recording: Recording, told: Iterable[Frame | Note]) -> str:
    """What the game named is only ever in JSON, or escaped."""
    steps: list[dict[str, Any]] = []
    changes: list[dict[str, Any]] = []
    size = 0
    for one in told:
        if isinstance(one, Frame):
            frame = one
        elif "step" in one.content:
            steps.append(one.content["step"] | {"changes": changes})
            changes = []
        else:
            changes.append(dict(one.content))
            if patch := one.content.get("patch"):
                picture = Image.frombytes("RGBA", tuple(patch[3:]), one.pixels, "raw", "BGRA")
                changes[-1]["png"] = _encoded(picture)
                size += len(changes[-1]["png"])
        if len(steps) > _MOST_STEPS or size > _LARGEST:
            raise Problem(
                f"This frame has over {_MOST_STEPS:,} calls or {_LARGEST >> 20} MB of pictures, "
                "which is too much for a page. Choose another with --frame."
            )
    script = (_HERE / "page.js").read_text(encoding="utf-8")
    title = f"Frame {frame.number} of {len(recording.sizes)}, {printable(recording.program)}"
    data = {"steps": steps, "frame": _encoded(frame.picture)}
    return Template((_HERE / "page.html").read_text(encoding="utf-8")).substitute(
        title=escape(title),
        verdict="" if frame.is_exact else "The replay of this frame differs from the game's.",
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _encoded(picture: Image.Image) -> str:
    png = io.BytesIO()
    picture.save(png, "PNG")
    return base64.b64encode(png.getvalue()).decode()
