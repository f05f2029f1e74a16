"""This module compiles the protocol's Cython modules. Import it before any of them."""

from pathlib import Path

from tests import host

_bridge = Path(__file__).with_name("session_bridge.py")
host.compile_modules(["freedirect", "freedirect.session"], [_bridge], "-O1")
