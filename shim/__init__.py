"""This package runs on the user's machine: it builds, verifies and installs freedirect."""

from pathlib import Path

import freedirect

SHIM = Path(__file__).parent
FREEDIRECT_SOURCE = Path(freedirect.__file__).parent


class UserError(Exception):
    """The user can correct this error, so the command line shows it without a traceback."""


def project_file(name: str) -> Path:
    """Return a file from the root of the checkout, or the wheel's copy inside this package."""
    packaged = SHIM / name
    return packaged if packaged.exists() else SHIM.parent / name
