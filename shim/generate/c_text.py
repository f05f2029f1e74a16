"""Small pieces of C, for the core's glue and for the thin DLLs."""

from collections.abc import Iterable

from freedirect.api import model, system
from freedirect.api.model import Function
from shim.generate import table
from shim.generate.table import c_type


def passed(count: int) -> str:
    return ", ".join(f"a{index}" for index in range(count))


def head_of(function: Function, name: str, convention: str = "__stdcall ") -> str:
    parameters = ", ".join(f"{c_type(kind)} a{n}" for n, kind in enumerate(function.parameters))
    return f"{c_type(function.result)} {convention}{name}({parameters or 'void'})"


def forward(function: Function, name: str, target: str, convention: str = "__stdcall ") -> str:
    call = f"{target}({passed(len(function.parameters))})"
    return f"{head_of(function, name, convention)} {{ return {call}; }}"


def redirects(name: str, entries: Iterable[tuple[str, str, str]]) -> str:
    rows = "".join(f'{{"{dll}", "{function}", {to}}}, ' for dll, function, to in entries)
    return f"const Redirect {name}[] = {{{rows}{{0}}}};"


def signature(interface: model.Interface | None, method: model.Method) -> Function:
    kinds = [*([interface] if interface else []), *table.c_parameters(method).values()]
    return Function(method.result, method.name, *map(c_type, kinds))


def hook_redirects(name: str, functions: Iterable[Function], prefix: str) -> str:
    homes = {function: dll for dll, offered in system.DLLS.items() for function in offered}
    return redirects(name, ((homes[f], f.name, f"{prefix}{f.name}") for f in functions))


def export(name: str, symbol: str, function: Function) -> str:
    return f"{name}={symbol}@{4 * len(function.parameters)}"
