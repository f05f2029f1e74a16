"""Gathers all that `inspect` has to say about a program."""

import gc
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from freedirect.api import names
from shim import Problem
from shim.inspection import directx
from shim.inspection.lifting import Lifter
from shim.inspection.naming import judge
from shim.inspection.program import Program
from shim.inspection.report import Findings, Function, Guid, Named, Unresolved, title
from shim.inspection.search import search
from shim.inspection.values import Call


def inspect(path: Path) -> Findings:
    program = Program(path)
    if packer := program.packer():
        raise Problem(
            f"{program.shown} is packed with {packer}, so its code cannot be read. "
            "Unpack it, or see its calls with 'freedirect run --trace'."
        )
    gc.disable()  # it would take half the time, and find little: nearly all lives until the end
    try:
        return _findings(program)
    finally:
        gc.freeze()  # nor is it worth tidying up just before the end
        gc.enable()


def _findings(program: Program) -> Findings:
    lifter = Lifter(program)
    found = Findings(program.name, program.base, guids=list(_guids(lifter)))
    clues = [address for address, one in program.imports.items() if one.dll in directx.DLLS]
    clues += [address for guid in found.guids for address in guid.addresses]
    clues += [address for name in directx.BY_NAME for address in program.find(f"{name}\0".encode())]
    result = search(lifter, clues)
    found.unread = result.unread
    found.is_cut_short = result.flow.reach.is_cut_short or lifter.routines.is_cut_short

    copies: dict[int, list[Call]] = defaultdict(list)  # routines can share code
    for call in result.flow.calls:
        if not (call.is_jump and lifter.index.destination(call.address) in program.imports):
            copies[call.address].append(call)
    for address in sorted(copies):
        match judge(program, result, copies[address]):
            case Named() as named:
                found.calls.append(named)
            case Unresolved() as unresolved:
                found.unresolved.append(unresolved)
    found.unresolved += [one for one in _import_calls(lifter) if one.address not in copies]
    found.imports = list(_functions(program, found.calls))
    lacking = (call for call in found.calls if not call.is_implemented)
    found.missing = sorted({title(call) for call in lacking} | set(_unknown_imports(program)))
    dlls = {one.dll for one in program.imports.values()}
    found.left_to_system = sorted(filter(directx.is_left_to_system, dlls))
    return found


def _guids(lifter: Lifter) -> Iterator[Guid]:
    for raw, name in sorted(names.GUIDS.items(), key=lambda item: item[1]):
        is_telling = name.removeprefix("IID_") not in directx.OF_COM and any(raw)
        if is_telling and (addresses := lifter.program.find(raw)):
            yield Guid(name, addresses, any(map(lifter.index.mentions, addresses)))


def _import_calls(lifter: Lifter) -> Iterator[Unresolved]:
    """All that the search of bytes found, for those that lie in no known routine."""
    read = lifter.program.read
    for address, imported in lifter.program.imports.items():
        if slot := directx.export(imported):
            direct = [at for at in lifter.index.callers.get(address, ()) if read(at, 1) == b"\xe8"]
            through = [at - 2 for at in lifter.index.mentions(address)]
            for place in direct + [at for at in through if read(at, 2) == b"\xff\x15"]:
                reason = f"it may call {slot.method.name}, in code that nothing is seen to reach"
                yield Unresolved(place, None, None, reason)


def _functions(program: Program, calls: list[Named]) -> Iterator[Function]:
    sites = defaultdict(list)
    for call in calls:
        if not call.interfaces:
            sites[call.method].append(call.address)
    listed: set[str] = set()
    for address, imported in sorted(program.imports.items()):
        slot = directx.export(imported)
        name = slot.method.name if slot else imported.name
        if imported.dll in directx.DLLS and name not in listed:
            listed.add(name)
            thunks = program.find(b"\xff\x25" + address.to_bytes(4, "little")) if slot else []
            yield Function(imported.dll, name, address, thunks, sites[name])
    for name in sorted((sites.keys() - listed) & directx.BY_NAME.keys()):
        yield Function(directx.BY_NAME[name].dll, name, call_sites=sites[name])


def _unknown_imports(program: Program) -> Iterator[str]:
    for imported in program.imports.values():
        if imported.dll in directx.DLLS and not directx.is_exported(imported):
            yield f"{imported.dll}!{imported.name}"
