"""The bundle as a zip file, for a player who has no Python."""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

from freedirect import __version__
from shim import Problem, record

NAME = f"freedirect-{__version__}.zip"
_UNIX, _PLAIN_FILE = 3, 0o100644


def zipped(members: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same members, with no trace of the day or the host."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in sorted(members.items()):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = _UNIX, _PLAIN_FILE << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def write(bundle: Path, folder: Path) -> Path:
    path = folder / NAME
    if path.exists() and not _is_as_built(path):
        raise Problem(f"{path} is in the way, and is not as a build left it. Move it.")
    names = record.Record.describing(bundle).files
    record.write_whole(path, zipped({name: (bundle / name).read_bytes() for name in names}))
    return path


def _is_as_built(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            found = {name: record.digest_of(archive.read(name)) for name in archive.namelist()}
            listed = record.Record.parse(json.loads(archive.read(record.BUNDLED))).files
    except Exception:  # zipfile and zlib have many ways to refuse a file
        return False
    del found[record.BUNDLED]
    return found == listed
