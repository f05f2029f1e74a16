"""This module lets a lower layer, or C, call a function that an upper layer has registered."""

from __future__ import annotations

from _core import ffi

from freedirect.diagnostics import log
from freedirect.state.callbacks import CALLBACKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from _core import CData

_loaders: dict[str, Callable[[str], Callable[..., Any]]] = {}
_functions: dict[str, Callable[..., Any]] = {}


def register(name: str, load: Callable[[str], Callable[..., Any]]) -> None:
    """Register a callback. `load(name)` returns the function, and runs only on first use."""
    _loaders[name] = load


def call(name: str, *arguments: object) -> Any:
    if name not in _functions:
        _functions[name] = _loaders[name](name)
    return _functions[name](*arguments)


@ffi.def_extern()
def enter_callback(number: int, args: CData) -> int:
    """Run `CALLBACKS[number]` for C, and return its result as a DWORD, or 0 if it fails."""
    name, signature = CALLBACKS[number]
    try:
        return (call(name, *args[0 : len(signature.parameters)]) or 0) & 0xFFFFFFFF
    except BaseException as error:
        log.exception(f"{name} failed", error)
        return 0
