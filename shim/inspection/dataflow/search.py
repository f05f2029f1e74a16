"""This module runs the data-flow analysis, and repeats it if a guess about the stack was wrong.

The guess is a call's pop count: how many dwords the callee removes from the stack.
"""

from dataclasses import dataclass

from shim.inspection.binary.conventions import pop_count_of_import
from shim.inspection.binary.program import Import
from shim.inspection.dataflow.abstract_values import AbstractValue, ComValue, Pointer, slot_of
from shim.inspection.dataflow.flow import Flow
from shim.inspection.symbolic.lifting import Lifter
from shim.inspection.symbolic.values import Call

_MAX_ROUNDS = 5
# At most this many instructions are searched for COM calls that no interface pointer reaches.
_SCAN_BUDGET = 50_000
_COST_PER_CALL_SITE = 4


@dataclass
class SearchResult:
    flow: Flow
    unreliable_routines: set[int]  # routines whose stack is still tracked wrongly
    unread: int  # the number of possible indirect calls in code that was not analysed


def search(lifter: Lifter, seeds: list[int]) -> SearchResult:
    """Start from `seeds`: the addresses of DirectX's imports, GUIDs and function names."""
    candidates: list[int] = []
    unread: list[int] = []
    for iteration in range(_MAX_ROUNDS):
        flow = Flow(lifter)
        for seed in seeds:
            flow.selector.select_callers(seed)
            flow.selector.select_referrers(seed)
        flow.solve()
        if seeds and not iteration:
            candidates, unread = _scan_indirect_calls(lifter, flow.selector.selected)
        for entry in candidates:
            flow.selector.select(entry)
        flow.solve()
        com_routines = {call.routine for call in flow.calls if _involves_com(flow, call)}
        unreliable_routines = (
            lifter.correct_guesses(_actual_pop_counts(lifter, flow)) & com_routines
        )
        if not unreliable_routines or (iteration and flow.selector.is_cut_short):
            break
    analysed = {call.address for call in flow.calls}
    return SearchResult(
        flow, unreliable_routines, sum(call_site not in analysed for call_site in unread)
    )


def _scan_indirect_calls(lifter: Lifter, selected: set[int]) -> tuple[list[int], list[int]]:
    """Return further routines with COM-like calls, and the indirect calls left unexamined."""
    call_sites = lifter.xrefs.indirect_calls()
    seen, budget = set(selected), _SCAN_BUDGET
    candidates: list[int] = []
    for count, call_site in enumerate(call_sites):
        if budget < 0:
            return candidates, call_sites[count:]
        entry = lifter.routines.containing(call_site)
        budget -= _COST_PER_CALL_SITE
        if entry is not None and entry not in seen:
            seen.add(entry)
            budget -= len(lifter.routines.body(entry))
            if any(call.vtable_index is not None for call in lifter.summary(entry).calls):
                candidates.append(entry)
    return candidates, []


def _involves_com(flow: Flow, call: Call) -> bool:
    values = (call.target, *call.stack_words, *call.registers.values())
    abstract_values = (
        abstract_value for value in values for abstract_value in flow.abstract_values(value)
    )
    return call.vtable_index is not None or any(
        isinstance(abstract_value, ComValue) for abstract_value in abstract_values
    )


def _actual_pop_counts(lifter: Lifter, flow: Flow) -> dict[int, int]:
    """Return the pop count of each guessed call whose targets are now known and agree on it."""

    def popped_by(target: AbstractValue) -> int | None:
        if slot := slot_of(target):
            return slot.argument_count
        if isinstance(target, Pointer) and lifter.program.is_code(target.address or 0):
            return lifter.conventions.pop_count(lifter.xrefs.skip_thunks(target.address or 0))
        return pop_count_of_import(target) if isinstance(target, Import) else None

    pop_counts = {}
    for call in flow.calls:
        if call.is_pop_count_guessed:
            counts = [n for n in map(popped_by, flow.abstract_values(call.target)) if n is not None]
            if len(set(counts)) == 1:
                pop_counts[call.address] = counts[0]
    return pop_counts
