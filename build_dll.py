"""Builds dist/: the same as `freedirect build`."""

import sys

try:
    from shim.cli import main
except ModuleNotFoundError as error:
    sys.exit(f"freedirect: {error}. Install freedirect first: see Playing in README.md.")

if __name__ == "__main__":
    sys.exit(main(["build", *sys.argv[1:]]))
