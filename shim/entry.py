"""This module is the installed command. A wheel has it as `freedirect_shim/__init__.py`."""

import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).parent))  # a wheel keeps `shim` in this folder
    from shim import cli

    return cli.main()
