"""This module compiles the protocol's Cython modules. Import it before any of them."""

from pathlib import Path

from tests import host

_bridge = Path(__file__).with_name("session_bridge.py")
_packages = ["session", "session.wire", "session.delivery", "transport"]
host.compile_modules([f"freedirect.dplay.{name}" for name in _packages], [_bridge], "-O1")
