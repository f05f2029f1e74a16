"""This module names a call, provided that all of its possible targets agree on the name.

A slot is one DLL export, or one method of one interface version.
"""

from freedirect.api import model, names
from freedirect.api.com import GUID
from freedirect.api.model import qualified_name
from shim import status
from shim.generate import table
from shim.inspection import directx
from shim.inspection.binary.program import Import, Program
from shim.inspection.dataflow.abstract_values import (
    AbstractValue,
    InterfacePointer,
    Method,
    Pointer,
    slot_of,
)
from shim.inspection.dataflow.search import SearchResult
from shim.inspection.report import NamedCall, UnresolvedCall
from shim.inspection.symbolic.values import Call, StackFrame, Value, expand_phis

_MAX_ALTERNATIVES = 4


def resolve_call(
    program: Program, result: SearchResult, copies: list[Call]
) -> NamedCall | UnresolvedCall | None:
    """Name the call, or say why that fails. Return None if it is unrelated to DirectX.

    `copies` has the same call once for each routine that contains it.
    """
    call, flow = copies[0], result.flow
    targets = list(
        dict.fromkeys(target for copy in copies for target in flow.abstract_values(copy.target))
    )
    targets = [target for target in targets if _is_callable(program, target)]
    directx_targets = [target for target in targets if _is_directx(target)]
    indexes = {target.index for target in directx_targets if isinstance(target, Method)}
    index = min(indexes) if len(indexes) == 1 else call.vtable_index
    offset = None if index is None else 4 * index

    def unresolved(reason: str) -> UnresolvedCall:
        return UnresolvedCall(call.address, call.routine, offset, reason)

    if len(targets) == 1 and (creation := _com_creation(program, call, targets[0])):
        return creation
    if not directx_targets:
        if call.vtable_index is None or (
            targets and not any(isinstance(target, Method) for target in targets)
        ):
            return None
        if targets:
            return unresolved("the object's interface is not in the table, or is not known")
        return unresolved("no creating call was found for the object")
    slots = [slot for slot in map(slot_of, directx_targets) if slot]
    # Code shared by several interface versions calls a new method only on versions that have it.
    interface_names = {table.unversioned_name(slot.interface) for slot in slots if slot.interface}
    is_beyond_vtable = any(
        isinstance(target, Method)
        and target.interface
        and table.unversioned_name(target.interface) not in interface_names
        for target in directx_targets
    )
    if is_beyond_vtable:
        return unresolved("the offset is beyond the vtable of an interface that reaches it")
    if len(directx_targets) < len(targets) or len({slot.method.name for slot in slots}) > 1:
        options = sorted({_name_of(slot) for slot in slots})
        return unresolved(
            f"it may be {' or '.join(options + ['not DirectX'] * (directx_targets != targets))}"
        )
    passed = {argument for copy in copies for argument in flow.abstract_values(copy.argument(0))}
    slots = [
        slot
        for slot in slots
        if slot.argument_count <= len(call.stack_words)
        and (not slot.interface or InterfacePointer(slot.interface) in passed)
    ]
    if not slots:
        return unresolved("the arguments do not fit the interface that reaches it")
    if slots[0].interface and any(copy.routine in result.unreliable_routines for copy in copies):
        return unresolved("the routine's stack could not be followed")
    arguments = [_arguments(program, copy, slot) for copy in copies for slot in slots]
    return NamedCall(
        call.address,
        None if call.is_jump else call.end,
        call.routine,
        sorted(slot.interface.name for slot in slots if slot.interface),
        slots[0].method.name,
        offset if slots[0].interface else None,
        {
            key: text
            for key, text in arguments[0].items()
            if all(other.get(key) == text for other in arguments)
        },
        all(status.is_implemented(slot.library, slot.interface, slot.method) for slot in slots),
    )


def _com_creation(program: Program, call: Call, target: AbstractValue) -> NamedCall | None:
    """Name the call if it asks COM to create one of our classes."""
    if not isinstance(target, Import) or target.name not in directx.COM_CREATORS:
        return None
    indexes = {"class": 0, "iid": directx.COM_CREATORS[target.name][0]}
    guids = {
        key: program.read(call.argument(index).constant or 0, 16) for key, index in indexes.items()
    }
    if guids["class"] not in directx.CLASSES or guids["iid"] not in directx.INTERFACES:
        return None
    arguments = {key: names.GUIDS[raw] for key, raw in guids.items()}
    return NamedCall(call.address, call.end, call.routine, [], target.name, None, arguments, True)


def _is_callable(program: Program, value: AbstractValue) -> bool:
    if isinstance(value, Pointer):
        return program.is_code(value.address or 0)
    return isinstance(value, Import | Method)


def _is_directx(target: AbstractValue) -> bool:
    return bool(target.interface if isinstance(target, Method) else slot_of(target))


def _name_of(slot: directx.Slot) -> str:
    return qualified_name(slot.interface, slot.method)


def _arguments(program: Program, call: Call, slot: directx.Slot) -> dict[str, str]:
    def text(type_: model.Parameter, value: Value) -> str | None:
        if isinstance(value.base, StackFrame) and not value.indexed:  # a local variable's address
            is_input = not isinstance(type_, model.Out)
            return (
                names.format_pointee(type_, value.offset, call.frame_constants.get)
                if is_input
                else None
            )
        if value.constant is None:
            return None
        # The file shows a GUID's value, but not the value that a variable will have at run time.
        is_guid = isinstance(type_, model.Pointer) and type_.target is GUID
        guid = names.format_pointee(type_, value.constant, program.read_dword) if is_guid else None
        return guid if guid in names.GUIDS.values() else names.format_value(type_, value.constant)

    arguments = {}
    for index, name, type_ in slot.parameters:
        options = expand_phis(call.argument(index))
        if 0 < len(options) <= _MAX_ALTERNATIVES and not isinstance(type_, model.Outer):
            texts = [text(type_, option) for option in options]
            if all(texts):
                arguments[name] = " or ".join(sorted(set(filter(None, texts))))
    return arguments
