"""Builds dist/: the same as `freedirect build`."""

import sys

from shim.cli import main

if __name__ == "__main__":
    sys.exit(main(["build", *sys.argv[1:]]))
