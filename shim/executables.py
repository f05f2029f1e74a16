"""This module checks which processor a Windows executable is for."""

from pathlib import Path

import pefile


def is_32_bit(path: Path) -> bool:
    """Return whether the file is a Windows program or DLL for 32-bit x86."""
    path.open("rb").close()  # pefile would turn an OSError into a bare Exception
    try:
        with pefile.PE(path, fast_load=True) as image:
            machine = image.FILE_HEADER.Machine
    except pefile.PEFormatError:
        return False
    return bool(machine == pefile.MACHINE_TYPE["IMAGE_FILE_MACHINE_I386"])
