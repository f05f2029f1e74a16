"""Importing this makes the protocol's compiled modules importable, so it must come first."""

from pathlib import Path

from tests import host

_bridge = Path(__file__).with_name("session_bridge.py")
host.compile_modules(["freedirect", "freedirect.session"], [_bridge], "-O1")
