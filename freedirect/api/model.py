"""This module defines the classes with which the API table, this package, declares DirectX.

These are plain classes because a game waits while they load: `enum`, `dataclasses` and `typing`
together take longer to import than all our own modules.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Constants:
    """A group of named numbers: `DDSD.CAPS` here is `DDSD_CAPS` in C."""

    prefix: str

    def __init_subclass__(cls, prefix: str | None = None) -> None:
        cls.prefix = f"{cls.__name__}_" if prefix is None else prefix


class UncheckedConstants(Constants):
    """The compiler's SDK headers lack these constants, so the build cannot check their values."""


class InternalConstants(UncheckedConstants):
    """Numbers of ours, which Python shares with compiled code. No SDK declares them."""


class ComError(Exception):
    """A failure that is returned to the game as an HRESULT."""

    def __init__(self, code: int, name: str = "") -> None:
        super().__init__(name)
        self.code = code


class Code:
    """An HRESULT in a group of constants. Each access returns a new exception, ready to raise."""

    def __init__(self, value: int) -> None:
        self.value = value

    def __set_name__(self, group: type, name: str) -> None:
        self.name = f"{group.__name__}_{name}"

    def __get__(self, instance: object, group: type) -> ComError:
        return ComError(self.value, self.name)


class Guid:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        written = bytes.fromhex(text.replace("-", ""))
        # In memory, the first three fields are little-endian.
        self.raw = written[3::-1] + written[5:3:-1] + written[7:5:-1] + written[8:]


class Array:
    def __init__(self, item: Type, length: int) -> None:
        self.item = item
        self.length = length


class Union:
    """An anonymous union. `main` is the type under the field's name, the only one Cython sees."""

    def __init__(self, main: Type, **aliases: Type) -> None:
        self.main = main
        self.aliases = aliases


class Struct:
    def __init__(self, name: str, /, **fields: Type | Array | Union) -> None:
        self.name = name
        self.fields = fields


class UncheckedStruct(Struct):
    """The compiler's SDK headers lack this struct, so the build cannot check its layout."""


class InternalStruct(UncheckedStruct):
    """A struct of ours, which Python objects share with compiled code. No SDK declares it."""


class Pointer:
    """An address that the dispatcher passes to the method unchecked."""

    def __init__(self, target: Type = "void") -> None:
        self.target = target

    def to(self, target: Type) -> Pointer:
        """Return the same kind of pointer with another target type."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), target=target)
        return other


class In(Pointer):
    """An input struct. Any `dwSize` must be the size of `target`, or of one of `alternatives`."""

    target: Struct

    def __init__(
        self, target: Struct, *, optional: bool = False, alternatives: tuple[Struct, ...] = ()
    ) -> None:
        super().__init__(target)
        self.optional = optional
        self.alternatives = alternatives


class InOut(In):
    """A struct that the caller passes for the method to fill."""


class Out(Pointer):
    """An output parameter, which receives the value that the Python method returns.

    If that value is a pointer, a failure sets it to null, unless the error is in `unchanged_after`.
    """

    def __init__(self, target: Type, *, unchanged_after: tuple[ComError, ...] = ()) -> None:
        super().__init__(target)
        self.unchanged_after = [error.code for error in unchanged_after]


class Buffer(Pointer):
    """Memory whose length only the method knows."""

    def __init__(self, *, optional: bool = False) -> None:
        super().__init__()
        self.optional = optional


class Callback(Pointer):
    """A pointer to a callback function of the game."""


class Outer(Pointer):
    """The outer object of COM aggregation, which DirectX refuses."""


class Unused(Pointer):
    """A reserved argument, or one that only a missing method would read."""


class This:
    """An extra parameter, which C callers do not pass, for the interface that the game called.

    A Python method gets the `Interface`, and a compiled method gets its version number.
    """


class Optional:
    """An interface pointer that may be null."""

    def __init__(self, interface: Interface) -> None:
        self.interface = interface


class Retained(Optional):
    """An optional interface that a compiled method may keep a reference to.

    The method gets the interface pointer itself, instead of the object's `state` struct.
    """


class Method:
    """A COM method or a DLL export. `code_name` names the function that implements it."""

    def __init__(self, name: str, result: str = "HRESULT", /, **parameters: Parameter) -> None:
        self.name = self.code_name = name
        self.result = result
        self.parameters = parameters
        self.calls_back = "callback" in parameters  # the method may call back into the game

    def with_callback(self) -> Method:
        """Declare that the method calls a callback that it finds inside another argument."""
        self.calls_back = True
        return self

    def implemented_as(self, code_name: str) -> Method:
        """Declare that the function which implements the method has another name."""
        self.code_name = code_name
        return self


class Interface:
    """A COM interface.

    The names of its compiled methods begin with `prefix`, and their `self` is the struct named
    `state`. With `uses_fpu`, those methods run with floating-point exceptions masked.
    """

    def __init__(
        self, name: str, iid: str, *, prefix: str = "", state: str = "", uses_fpu: bool = False
    ) -> None:
        self.name = name
        self.iid = Guid(f"IID_{name}", iid)
        self.prefix = prefix
        self.state = state
        self.uses_fpu = uses_fpu
        self.version = int(name[-1]) if name[-1].isdigit() else 1
        self.vtable_name = f"{name}Vtbl"
        self.is_ansi = False
        self.methods: list[Method] = []

    def new_version(self, version: int, iid: str) -> Interface:
        return Interface(
            f"{self.name}{version}",
            iid,
            prefix=self.prefix,
            state=self.state,
            uses_fpu=self.uses_fpu,
        )

    def ansi_variant(self, iid: str, *overrides: Method) -> Interface:
        """Return this interface's ANSI version, which has the same methods except `overrides`."""
        variant = Interface(
            f"{self.name}A", iid, prefix=self.prefix, state=self.state, uses_fpu=self.uses_fpu
        )
        variant.version, variant.vtable_name, variant.is_ansi = self.version, self.vtable_name, True
        variant.declare(self, *overrides)
        return variant

    def declare(
        self, base: Interface | None, *methods: Method, replacing: dict[Type, Type] | None = None
    ) -> None:
        """Set the vtable: inherit the methods of `base`, with the parameter types in `replacing`.

        One of `methods` that has an inherited name overrides that entry. The others are appended.
        """
        inherited = [_replace_types(method, replacing) for method in base.methods] if base else []
        self.methods = list({method.name: method for method in (*inherited, *methods)}.values())


def _replace_types(method: Method, types: dict[Type, Type] | None) -> Method:
    if not types:
        return method
    parameters = dict(method.parameters)
    for name, declared in parameters.items():
        if isinstance(declared, Pointer) and declared.target in types:
            parameters[name] = declared.to(types[declared.target])
        elif isinstance(declared, Interface):
            parameters[name] = types.get(declared, declared)
    return Method(method.name, method.result, **parameters)


class Library:
    """One DLL: its exports by ordinal, its COM classes, and the interfaces that share its lock.

    `package` implements its exports. Its methods are there too, or in `other_packages`.
    `data_exports` names, by ordinal, the DWORD variables that it exports for other DLLs to use.
    `invalid_object` is the error for a bad interface pointer.
    `install_setting` names the setting that says whether to install the DLL. If that is `auto`,
    the DLL is installed for games that refer to it. A DLL without a setting is always installed.
    """

    def __init__(
        self,
        name: str,
        *,
        headers: list[str],
        exports: dict[int, Method],
        interfaces: list[Interface],
        classes: list[Guid],
        lock: str,
        invalid_object: ComError,
        package: str = "",
        other_packages: tuple[str, ...] = (),
        install_setting: str = "",
        data_exports: dict[int, str] | None = None,
    ) -> None:
        self.name = name
        self.file_name = f"{name}.dll"
        self.package = package or name
        self.packages = (self.package, *other_packages)
        self.install_setting = install_setting
        self.data_exports = data_exports or {}
        self.headers = headers
        self.exports = exports
        self.interfaces = interfaces
        self.classes = classes
        self.lock = lock
        self.invalid_object = invalid_object
        self.slots: list[Slot] = [(self, None, export) for export in exports.values()]
        self.slots += [(self, owner, method) for owner in interfaces for method in owner.methods]


class Function:
    """A plain function: its C result, name and parameters."""

    def __init__(self, result: Type, name: str, /, *parameters: Type) -> None:
        self.result = result
        self.name = name
        self.parameters = parameters


# A string is a C scalar; a group of constants stands for a DWORD that holds such constants.
Type = str | type[Constants] | Struct | Pointer | Interface
Parameter = Type | Optional | This
# A slot is an export, which has no interface, or an entry of a vtable.
Slot = tuple[Library, Interface | None, Method]


def spelling(name: str) -> str:
    """Normalise a name, so that the table's `SetHWnd` and the code's `set_hwnd` are equal."""
    return name.replace("_", "").lower()


def find_function(scope: object, name: str) -> Callable[..., Any] | None:
    """Return the function of a class or module that implements a name from the table."""
    wanted = spelling(name)
    names = (found for found in dir(scope) if found[0].islower() and spelling(found) == wanted)
    return next((getattr(scope, found) for found in names), None)


def qualified_name(interface: Interface | None, method: Method) -> str:
    return f"{interface.name}::{method.name}" if interface else method.name


def signed(number: int) -> int:
    """Return the number's low 32 bits as a signed LONG."""
    return (number + 0x80000000 & 0xFFFFFFFF) - 0x80000000


def all_flags(group: type, containing: str = "") -> int:
    """Combine a group's flags. The table lists only those capability flags that we support."""
    return sum(
        value
        for name, value in vars(group).items()
        if isinstance(value, int) and containing in name and not name.startswith("_")
    )
