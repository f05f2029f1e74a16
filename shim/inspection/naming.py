"""Names one call, but only if all that can reach it agrees on the name."""

from freedirect.api import model, names
from freedirect.api.com import GUID
from freedirect.api.model import title
from shim import status
from shim.generate import table
from shim.inspection import directx
from shim.inspection.program import Import, Program
from shim.inspection.report import Named, Unresolved
from shim.inspection.search import Search
from shim.inspection.things import Method, Object, Pointer, Thing, slot_of
from shim.inspection.values import Call, Frame, Value, alternatives

_MOST_ALTERNATIVES = 4


def judge(program: Program, result: Search, copies: list[Call]) -> Named | Unresolved | None:
    """None for a call that has nothing to do with DirectX."""
    call, flow = copies[0], result.flow
    targets = list(dict.fromkeys(one for copy in copies for one in flow.things(copy.target)))
    targets = [one for one in targets if _is_callable(program, one)]
    ours = [one for one in targets if _is_ours(one)]
    indexes = {one.index for one in ours if isinstance(one, Method)}
    index = min(indexes) if len(indexes) == 1 else call.slot
    offset = None if index is None else 4 * index

    def unresolved(reason: str) -> Unresolved:
        return Unresolved(call.address, call.routine, offset, reason)

    if len(targets) == 1 and (creating := _com_creation(program, call, targets[0])):
        return creating
    if not ours:
        if call.slot is None or (targets and not any(isinstance(one, Method) for one in targets)):
            return None
        if targets:
            return unresolved("the object's interface is not in the table, or is not known")
        return unresolved("no creating call was found for the object")
    slots = [slot for slot in map(slot_of, ours) if slot]
    # Code that is shared by versions calls a new method only for those that have it.
    families = {table.family(slot.interface) for slot in slots if slot.interface}
    is_too_short = any(
        isinstance(one, Method) and one.interface and table.family(one.interface) not in families
        for one in ours
    )
    if is_too_short:
        return unresolved("the offset is beyond the vtable of an interface that reaches it")
    if len(ours) < len(targets) or len({slot.method.name for slot in slots}) > 1:
        options = sorted({_name_of(slot) for slot in slots})
        return unresolved(f"it may be {' or '.join(options + ['not DirectX'] * (ours != targets))}")
    passed = {one for copy in copies for one in flow.things(copy.argument(0))}
    slots = [
        slot
        for slot in slots
        if slot.words <= len(call.words)
        and (not slot.interface or Object(slot.interface) in passed)
    ]
    if not slots:
        return unresolved("the arguments do not fit the interface that reaches it")
    if slots[0].interface and any(copy.routine in result.doubtful for copy in copies):
        return unresolved("the routine's stack could not be followed")
    arguments = [_arguments(program, copy, slot) for copy in copies for slot in slots]
    return Named(
        call.address,
        None if call.is_jump else call.end,
        call.routine,
        sorted(slot.interface.name for slot in slots if slot.interface),
        slots[0].method.name,
        offset if slots[0].interface else None,
        {
            key: text
            for key, text in arguments[0].items()
            if all(a.get(key) == text for a in arguments)
        },
        all(status.is_implemented(slot.library, slot.interface, slot.method) for slot in slots),
    )


def _com_creation(program: Program, call: Call, target: Thing) -> Named | None:
    """A request to COM for one of our classes."""
    if not isinstance(target, Import) or target.name not in directx.COM_CREATORS:
        return None
    places = {"class": 0, "iid": directx.COM_CREATORS[target.name][0]}
    guids = {key: program.read(call.argument(at).constant or 0, 16) for key, at in places.items()}
    if guids["class"] not in directx.CLASSES or guids["iid"] not in directx.INTERFACES:
        return None
    arguments = {key: names.GUIDS[raw] for key, raw in guids.items()}
    return Named(call.address, call.end, call.routine, [], target.name, None, arguments, True)


def _is_callable(program: Program, thing: Thing) -> bool:
    if isinstance(thing, Pointer):
        return program.is_code(thing.address or 0)
    return isinstance(thing, Import | Method)


def _is_ours(target: Thing) -> bool:
    return bool(target.interface if isinstance(target, Method) else slot_of(target))


def _name_of(slot: directx.Slot) -> str:
    return title(slot.interface, slot.method)


def _arguments(program: Program, call: Call, slot: directx.Slot) -> dict[str, str]:
    def text(kind: model.Parameter, value: Value) -> str | None:
        if isinstance(value.base, Frame) and not value.indexed:
            is_read = not isinstance(kind, model.Out)
            return names.contents(kind, value.offset, call.numbers.get) if is_read else None
        if value.constant is None:
            return None
        # The file tells what a GUID is, but not what a variable will be.
        is_guid = isinstance(kind, model.Pointer) and kind.target is GUID
        guid = names.contents(kind, value.constant, program.word) if is_guid else None
        return guid if guid in names.GUIDS.values() else names.number(kind, value.constant)

    found = {}
    for place, name, kind in slot.parameters:
        options = alternatives(call.argument(place))
        if 0 < len(options) <= _MOST_ALTERNATIVES and not isinstance(kind, model.Outer):
            texts = [text(kind, option) for option in options]
            if all(texts):
                found[name] = " or ".join(sorted(set(filter(None, texts))))
    return found
