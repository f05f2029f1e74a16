"""What kind of program a file is."""

from pathlib import Path

import pefile


def is_32_bit(path: Path) -> bool:
    """False too if it is no Windows program or DLL."""
    path.open("rb").close()  # pefile would hide the reason in a bare Exception
    try:
        with pefile.PE(path, fast_load=True) as image:
            machine = image.FILE_HEADER.Machine
    except pefile.PEFormatError:
        return False
    return bool(machine == pefile.MACHINE_TYPE["IMAGE_FILE_MACHINE_I386"])
