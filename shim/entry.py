"""The installed command. In a wheel this file is `freedirect_shim/__init__.py`, beside `shim`."""

import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).parent))
    from shim import cli

    return cli.main()
