"""Small pieces of C, for the core's glue and for the thin DLLs."""

from freedirect.api import model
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


def words(function: Function) -> str:
    """Return an array of the function's arguments."""
    listed = "".join(f"(uintptr_t)a{index}, " for index in range(len(function.parameters)))
    return f"(uintptr_t[]){{{listed}0}}"


def signature(interface: model.Interface | None, method: model.Method) -> Function:
    kinds = [*([interface] if interface else []), *table.c_parameters(method).values()]
    return Function(method.result, method.name, *map(c_type, kinds))


def export(name: str, symbol: str, function: Function) -> str:
    return f"{name}={symbol}@{4 * len(function.parameters)}"


def routine(symbol: str, instructions: str) -> str:
    """Return a function in assembly. One that ends in a jump serves any signature."""
    text = f".text; .p2align 4; .globl {symbol}; {symbol}: {instructions}".replace('"', '\\"')
    return f'__asm__("{text}");\nvoid {symbol}(void) __asm__("{symbol}");'
