"""This module makes a self-contained web page that steps through one frame."""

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

from freedirect.text import printable
from shim import UserError
from shim.replay.playback import Frame, Recording, StepMessage

_HERE = Path(__file__).parent
_MAX_STEPS = 100_000
_MAX_IMAGE_BYTES = 256 << 20


def page(recording: Recording, messages: Iterable[Frame | StepMessage]) -> str:
    """Return the HTML. Text from the game appears only in JSON, or escaped."""
    steps: list[dict[str, Any]] = []
    changes: list[dict[str, Any]] = []
    image_bytes = 0
    for message in messages:
        if isinstance(message, Frame):
            frame = message
        elif "step" in message.content:
            steps.append(message.content["step"] | {"changes": changes})
            changes = []
        else:
            changes.append(dict(message.content))
            if patch := message.content.get("patch"):  # surface number, x, y, width and height
                image = Image.frombytes("RGBA", tuple(patch[3:]), message.pixels, "raw", "BGRA")
                changes[-1]["png"] = _base64_png(image)
                image_bytes += len(changes[-1]["png"])
        if len(steps) > _MAX_STEPS or image_bytes > _MAX_IMAGE_BYTES:
            raise UserError(
                f"This frame has over {_MAX_STEPS:,} calls or {_MAX_IMAGE_BYTES >> 20} MB "
                "of pictures, which is too much for a page. Choose another with --frame."
            )
    script = (_HERE / "page.js").read_text(encoding="utf-8")
    title = f"Frame {frame.number} of {recording.frame_count}, {printable(recording.program)}"
    data = {"steps": steps, "frame": _base64_png(frame.image)}
    return Template((_HERE / "page.html").read_text(encoding="utf-8")).substitute(
        title=escape(title),
        verdict="" if frame.is_exact else "The replay of this frame differs from the game's.",
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _base64_png(image: Image.Image) -> str:
    png = io.BytesIO()
    image.save(png, "PNG")
    return base64.b64encode(png.getvalue()).decode()
