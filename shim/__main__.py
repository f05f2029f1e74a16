"""This module lets `python -m shim` run the `freedirect` command."""

from shim.cli import main

raise SystemExit(main())
