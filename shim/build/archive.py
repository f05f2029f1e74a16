"""This module zips the bundle (the files that go beside a game), for players without Python."""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

from freedirect import __version__
from shim import UserError
from shim.install import record
from shim.install.file_io import digest_bytes, write_atomically

NAME = f"freedirect-{__version__}.zip"
_UNIX, _REGULAR_FILE = 3, 0o100644


def make_zip(members: Mapping[str, bytes]) -> bytes:
    """Return a reproducible zip file, which depends on neither the date nor the host."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in sorted(members.items()):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = _UNIX, _REGULAR_FILE << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def write(bundle: Path, folder: Path) -> Path:
    path = folder / NAME
    if path.exists() and not _is_unmodified(path):
        raise UserError(f"{path} is in the way, and is not as a build left it. Move it.")
    names = record.Record.from_folder(bundle).files
    write_atomically(path, make_zip({name: (bundle / name).read_bytes() for name in names}))
    return path


def _is_unmodified(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            digests = {name: digest_bytes(archive.read(name)) for name in archive.namelist()}
            expected = record.Record.parse(json.loads(archive.read(record.BUNDLE_RECORD))).files
    except Exception:  # zipfile and zlib raise many exception types for a bad file
        return False
    del digests[record.BUNDLE_RECORD]
    return digests == expected
