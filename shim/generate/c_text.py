"""This module formats small pieces of C for the other generators.

A generated function's parameters are named a0, a1 and so on.
"""

from freedirect.api import model
from freedirect.api.model import Function
from shim.generate import table
from shim.generate.table import c_type


def argument_list(count: int) -> str:
    return ", ".join(f"a{index}" for index in range(count))


def function_head(function: Function, name: str, convention: str = "__stdcall ") -> str:
    parameters = ", ".join(f"{c_type(type_)} a{n}" for n, type_ in enumerate(function.parameters))
    return f"{c_type(function.result)} {convention}{name}({parameters or 'void'})"


def forwarding_function(
    function: Function, name: str, target: str, convention: str = "__stdcall "
) -> str:
    call = f"{target}({argument_list(len(function.parameters))})"
    return f"{function_head(function, name, convention)} {{ return {call}; }}"


def argument_array(function: Function) -> str:
    """Return a C array literal of the function's arguments, plus a 0 so that it is never empty."""
    listed = "".join(f"(uintptr_t)a{index}, " for index in range(len(function.parameters)))
    return f"(uintptr_t[]){{{listed}0}}"


def signature(interface: model.Interface | None, method: model.Method) -> Function:
    types = [*([interface] if interface else []), *table.c_parameters(method).values()]
    return Function(method.result, method.name, *map(c_type, types))


def def_entry(name: str, symbol: str, function: Function) -> str:
    """Return the line of a .def file that exports a stdcall function."""
    return f"{name}={symbol}@{4 * len(function.parameters)}"


def asm_function(symbol: str, instructions: str) -> str:
    """Return a function in assembly. If it ends in a jump, it works for any signature."""
    text = f".text; .p2align 4; .globl {symbol}; {symbol}: {instructions}".replace('"', '\\"')
    return f'__asm__("{text}");\nvoid {symbol}(void) __asm__("{symbol}");'
