"""What runs on the user's own machine: the build, verifier, installer and command line."""

from pathlib import Path

import freedirect

SHIM = Path(__file__).parent
RUNTIME_SOURCE = Path(freedirect.__file__).parent


class Problem(Exception):
    """Something that the user can put right. It is shown without a traceback."""


def project_file(name: str) -> Path:
    """A file from the top of the checkout, which a wheel carries inside this package."""
    packaged = SHIM / name
    return packaged if packaged.exists() else SHIM.parent / name
