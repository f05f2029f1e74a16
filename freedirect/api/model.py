"""The vocabulary of the table.

These are plain classes because a game waits while they load: `enum`, `dataclasses` and `typing`
together take longer to import than everything of ours.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Constants:
    """A family of named numbers: `DDSD.CAPS` here is `DDSD_CAPS` in C."""

    prefix: str

    def __init_subclass__(cls, prefix: str | None = None) -> None:
        cls.prefix = f"{cls.__name__}_" if prefix is None else prefix


class UncheckedConstants(Constants):
    """The compiler's SDK headers lack these constants, so the build cannot check their values."""


class OwnConstants(UncheckedConstants):
    """Numbers of ours, which Python shares with compiled code. No SDK declares them."""


class ComError(Exception):
    """A failure that the game gets as an HRESULT."""

    def __init__(self, code: int, name: str = "") -> None:
        super().__init__(name)
        self.code = code


class Code:
    """An error in a family of constants. Each reading makes a fresh exception, ready to raise."""

    def __init__(self, value: int) -> None:
        self.value = value

    def __set_name__(self, family: type, name: str) -> None:
        self.name = f"{family.__name__}_{name}"

    def __get__(self, instance: object, family: type) -> ComError:
        return ComError(self.value, self.name)


class Guid:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        written = bytes.fromhex(text.replace("-", ""))
        self.raw = written[3::-1] + written[5:3:-1] + written[7:5:-1] + written[8:]


class Array:
    def __init__(self, item: Type, length: int) -> None:
        self.item = item
        self.length = length


class Union:
    """A field that also goes by other names. Compiled code knows only the field's own name."""

    def __init__(self, own: Type, **others: Type) -> None:
        self.own = own
        self.others = others


class Struct:
    def __init__(self, name: str, /, **fields: Type | Array | Union) -> None:
        self.name = name
        self.fields = fields


class UncheckedStruct(Struct):
    """The compiler's SDK headers lack this struct, so the build cannot check its layout."""


class OwnStruct(UncheckedStruct):
    """A struct of ours, which Python objects share with compiled code. No SDK declares it."""


class Pointer:
    """An address that the boundary passes on unchecked."""

    def __init__(self, target: Type = "void") -> None:
        self.target = target

    def to(self, target: Type) -> Pointer:
        """The same kind of pointer, to something else."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), target=target)
        return other


class In(Pointer):
    """A struct that the caller passes. If it has a `dwSize`, that must fit `target` or `also`."""

    target: Struct

    def __init__(
        self, target: Struct, *, optional: bool = False, also: tuple[Struct, ...] = ()
    ) -> None:
        super().__init__(target)
        self.optional = optional
        self.also = also


class InOut(In):
    """A struct that the caller passes for the method to fill."""


class Out(Pointer):
    """Where the value that the Python method returns is stored.

    A pointer becomes null after a failure, except one of `kept_after`.
    """

    def __init__(self, target: Type, *, kept_after: tuple[ComError, ...] = ()) -> None:
        super().__init__(target)
        self.kept_after = [error.code for error in kept_after]


class Buffer(Pointer):
    """Memory whose length only the method knows."""

    def __init__(self, *, optional: bool = False) -> None:
        super().__init__()
        self.optional = optional


class Callback(Pointer):
    """A function of the game's."""


class Outer(Pointer):
    """The outer object of COM aggregation, which DirectX refuses."""


class Unused(Pointer):
    """A reserved argument, or one that only a missing method would read."""


class This:
    """Not an argument in C. Python gets the interface called; compiled code, its version."""


class Optional:
    """An interface pointer that may be null."""

    def __init__(self, interface: Interface) -> None:
        self.interface = interface


class Held(Optional):
    """One that a compiled method may keep a reference to, so it gets the pointer itself."""


class Method:
    def __init__(self, name: str, result: str = "HRESULT", /, **parameters: Parameter) -> None:
        self.name = self.code_name = name
        self.result = result
        self.parameters = parameters
        self.calls_back = "callback" in parameters  # it may call a function of the game's

    def calling_back(self) -> Method:
        """For a method that finds the game's function inside another argument."""
        self.calls_back = True
        return self

    def called(self, code_name: str) -> Method:
        """For a method whose code goes by another name."""
        self.code_name = code_name
        return self


class Interface:
    """A COM interface. Its compiled methods begin with `prefix`, and get the struct named `state`.

    With `floats`, they run with floating-point exceptions masked.
    """

    def __init__(
        self, name: str, iid: str, *, prefix: str = "", state: str = "", floats: bool = False
    ) -> None:
        self.name = name
        self.iid = Guid(f"IID_{name}", iid)
        self.prefix = prefix
        self.state = state
        self.floats = floats
        self.version = int(name[-1]) if name[-1].isdigit() else 1
        self.vtable_name = f"{name}Vtbl"
        self.is_ansi = False
        self.methods: list[Method] = []

    def successor(self, version: int, iid: str) -> Interface:
        return Interface(
            f"{self.name}{version}", iid, prefix=self.prefix, state=self.state, floats=self.floats
        )

    def ansi_twin(self, iid: str, *own: Method) -> Interface:
        """The same methods but for its `own`, with their text in the system's code page."""
        twin = Interface(
            f"{self.name}A", iid, prefix=self.prefix, state=self.state, floats=self.floats
        )
        twin.version, twin.vtable_name, twin.is_ansi = self.version, self.vtable_name, True
        twin.declare(self, *own)
        return twin

    def declare(
        self, base: Interface | None, *methods: Method, replacing: dict[Type, Type] | None = None
    ) -> None:
        """Take over the methods of `base`, with some types replaced in their parameters.

        Of `methods`, one with an inherited name takes that slot; the others follow.
        """
        inherited = [_replaced(one, replacing) for one in base.methods] if base else []
        self.methods = list({method.name: method for method in (*inherited, *methods)}.values())


def _replaced(method: Method, types: dict[Type, Type] | None) -> Method:
    if not types:
        return method
    parameters = dict(method.parameters)
    for name, kind in parameters.items():
        if isinstance(kind, Pointer) and kind.target in types:
            parameters[name] = kind.to(types[kind.target])
        elif isinstance(kind, Interface):
            parameters[name] = types.get(kind, kind)
    return Method(method.name, method.result, **parameters)


class Library:
    """One DLL: its exports by ordinal, its COM classes, and the interfaces that share its lock.

    Its exports are in `package`, and its methods there or in `other_packages`.
    `counters` are exported numbers that belong to other DLLs.
    `install_setting` names the setting that says whether to install the DLL. If its value is None,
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
        counters: dict[int, str] | None = None,
    ) -> None:
        self.name = name
        self.file_name = f"{name}.dll"
        self.package = package or name
        self.packages = (self.package, *other_packages)
        self.install_setting = install_setting
        self.counters = counters or {}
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


# A string is a C scalar; a family of constants stands for a DWORD that holds them.
Type = str | type[Constants] | Struct | Pointer | Interface
Parameter = Type | Optional | This
# A slot is an export, which has no interface, or an entry of a vtable.
Slot = tuple[Library, Interface | None, Method]


def spelling(name: str) -> str:
    """What `SetHWnd` in the table and `set_hwnd` in the code have in common."""
    return name.replace("_", "").lower()


def member(home: object, name: str) -> Callable[..., Any] | None:
    """The function of a class or module that goes by a name of the table."""
    wanted = spelling(name)
    names = (found for found in dir(home) if found[0].islower() and spelling(found) == wanted)
    return next((getattr(home, found) for found in names), None)


def title(interface: Interface | None, method: Method) -> str:
    return f"{interface.name}::{method.name}" if interface else method.name


def signed(number: int) -> int:
    """What its low 32 bits are as a LONG."""
    return (number + 0x80000000 & 0xFFFFFFFF) - 0x80000000


def every(family: type, containing: str = "") -> int:
    """All its flags together. Of capabilities, the table lists only those that we have."""
    return sum(
        value
        for name, value in vars(family).items()
        if isinstance(value, int) and containing in name and not name.startswith("_")
    )
