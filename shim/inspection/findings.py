"""This module runs the analysis of a program, and collects the results for `inspect`."""

import gc
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from freedirect.api import names
from shim import UserError
from shim.inspection import directx
from shim.inspection.binary.program import Program
from shim.inspection.dataflow.search import search
from shim.inspection.naming import resolve_call
from shim.inspection.report import Findings, Function, Guid, NamedCall, UnresolvedCall, call_name
from shim.inspection.symbolic.lifting import Lifter
from shim.inspection.symbolic.values import Call

_CALL, _CALL_MEMORY, _JUMP_MEMORY = b"\xe8", b"\xff\x15", b"\xff\x25"  # x86 opcodes


def inspect(path: Path) -> Findings:
    program = Program(path)
    if packer := program.packer():
        raise UserError(
            f"{program.printable_path} is packed with {packer}, so its code cannot be read. "
            "Unpack it, or see its calls with 'freedirect run --trace'."
        )
    gc.disable()  # the collector would take half the time, and nearly all objects live to the end
    try:
        return _collect_findings(program)
    finally:
        gc.freeze()  # skip the collection at exit too
        gc.enable()


def _collect_findings(program: Program) -> Findings:
    lifter = Lifter(program)
    findings = Findings(program.name, program.base, guids=list(_find_guids(lifter)))
    # The search starts from the addresses of DirectX's imports, GUIDs and function names.
    seeds = [
        address for address, imported in program.imports.items() if imported.dll in directx.DLLS
    ]
    seeds += [address for guid in findings.guids for address in guid.addresses]
    seeds += [
        address
        for name in directx.EXPORTS_BY_NAME
        for address in program.find(f"{name}\0".encode())
    ]
    result = search(lifter, seeds)
    findings.unread = result.unread
    findings.is_cut_short = result.flow.selector.is_cut_short or lifter.routines.is_cut_short

    calls_by_address: dict[int, list[Call]] = defaultdict(list)  # a call may be in several routines
    for call in result.flow.calls:
        if not (call.is_jump and lifter.xrefs.skip_thunks(call.address) in program.imports):
            calls_by_address[call.address].append(call)
    for address in sorted(calls_by_address):
        match resolve_call(program, result, calls_by_address[address]):
            case NamedCall() as named:
                findings.calls.append(named)
            case UnresolvedCall() as unresolved:
                findings.unresolved.append(unresolved)
    findings.unresolved += [
        call for call in _import_calls(lifter) if call.address not in calls_by_address
    ]
    findings.imports = list(_imported_functions(program, findings.calls))
    unimplemented = (call for call in findings.calls if not call.is_implemented)
    findings.missing = sorted(
        {call_name(call) for call in unimplemented} | set(_unknown_imports(program))
    )
    dlls = {imported.dll for imported in program.imports.values()}
    findings.left_to_system = sorted(filter(directx.is_left_to_system, dlls))
    return findings


def _find_guids(lifter: Lifter) -> Iterator[Guid]:
    for raw, name in sorted(names.GUIDS.items(), key=lambda item: item[1]):
        is_specific = name.removeprefix("IID_") not in directx.GENERIC_INTERFACES and any(raw)
        if is_specific and (addresses := lifter.program.find(raw)):
            yield Guid(name, addresses, any(map(lifter.xrefs.references, addresses)))


def _import_calls(lifter: Lifter) -> Iterator[UnresolvedCall]:
    """Yield each call of a DirectX import that a byte search finds, in any routine or none."""
    read = lifter.program.read
    for address, imported in lifter.program.imports.items():
        if export := directx.export(imported):
            direct = [
                site for site in lifter.xrefs.callers.get(address, ()) if read(site, 1) == _CALL
            ]
            indirect = [site - 2 for site in lifter.xrefs.references(address)]
            for call_site in direct + [site for site in indirect if read(site, 2) == _CALL_MEMORY]:
                reason = f"it may call {export.method.name}, in code that nothing is seen to reach"
                yield UnresolvedCall(call_site, None, None, reason)


def _imported_functions(program: Program, calls: list[NamedCall]) -> Iterator[Function]:
    sites = defaultdict(list)
    for call in calls:
        if not call.interfaces:
            sites[call.method].append(call.address)
    listed: set[str] = set()
    for address, imported in sorted(program.imports.items()):
        export = directx.export(imported)
        name = export.method.name if export else imported.name
        if imported.dll in directx.DLLS and name not in listed:
            listed.add(name)
            thunks = program.find(_JUMP_MEMORY + address.to_bytes(4, "little")) if export else []
            yield Function(imported.dll, name, address, thunks, sites[name])
    for name in sorted((sites.keys() - listed) & directx.EXPORTS_BY_NAME.keys()):
        yield Function(directx.EXPORTS_BY_NAME[name].dll, name, call_sites=sites[name])


def _unknown_imports(program: Program) -> Iterator[str]:
    for imported in program.imports.values():
        if imported.dll in directx.DLLS and not directx.is_exported(imported):
            yield f"{imported.dll}!{imported.name}"
