"""The way from C into the desktop's ordinary Python: hooks that are seldom called, and events."""

from __future__ import annotations

import sys

from _core import ffi

from freedirect.api import model
from freedirect.api.hooks import ENTRIES
from freedirect.diagnostics import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from _core import CData

_functions: dict[int, Callable[..., Any]] = {}


@ffi.def_extern()
def enter_desktop(number: int, words: CData) -> int:
    module, name, signature = ENTRIES[number]
    try:
        if number not in _functions:
            __import__(home := f"freedirect.{module}")
            function = model.member(sys.modules[home], name)
            assert function
            _functions[number] = function
        return (_functions[number](*words[0 : len(signature.parameters)]) or 0) & 0xFFFFFFFF
    except BaseException as error:
        log.exception(f"{name} failed", error)
        return 0
