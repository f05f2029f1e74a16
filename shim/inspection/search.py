"""Runs the search, again if it shows that a guess about the stack was wrong."""

from dataclasses import dataclass

from shim.inspection.conventions import popped_by_import
from shim.inspection.flow import Flow
from shim.inspection.lifting import Lifter
from shim.inspection.program import Import
from shim.inspection.things import Com, Pointer, Thing, slot_of
from shim.inspection.values import Call

_MOST_ROUNDS = 5
# What is read beyond the reach of interface pointers, to list the calls that look like COM's.
_SPARE_INSTRUCTIONS = 50_000
_COST_OF_A_LOOK = 4


@dataclass
class Search:
    flow: Flow
    doubtful: set[int]  # routines whose stack is still misread
    unread: int  # places that may be indirect calls, in code that was not read


def search(lifter: Lifter, clues: list[int]) -> Search:
    """`clues` are the addresses of DirectX's imports, GUIDs and function names."""
    suspects: list[int] = []
    unread: list[int] = []
    for turn in range(_MOST_ROUNDS):
        flow = Flow(lifter)
        for clue in clues:
            flow.reach.open_callers(clue)
            flow.reach.open_mentions(clue)
        flow.settle()
        if clues and not turn:
            suspects, unread = _survey(lifter, flow.reach.opened)
        for entry in suspects:
            flow.reach.open(entry)
        flow.settle()
        concerned = {call.routine for call in flow.calls if _concerns_com(flow, call)}
        doubtful = lifter.correct(_popped(lifter, flow)) & concerned
        if not doubtful or (turn and flow.reach.is_cut_short):
            break
    read = {call.address for call in flow.calls}
    return Search(flow, doubtful, sum(place not in read for place in unread))


def _survey(lifter: Lifter, opened: set[int]) -> tuple[list[int], list[int]]:
    """The other routines with calls that look like COM's, and the places that are left unread."""
    places = lifter.index.indirect_calls()
    seen, room = set(opened), _SPARE_INSTRUCTIONS
    suspects: list[int] = []
    for count, place in enumerate(places):
        if room < 0:
            return suspects, places[count:]
        entry = lifter.routines.containing(place)
        room -= _COST_OF_A_LOOK
        if entry is not None and entry not in seen:
            seen.add(entry)
            room -= len(lifter.routines.body(entry))
            if any(call.slot is not None for call in lifter.summary(entry).calls):
                suspects.append(entry)
    return suspects, []


def _concerns_com(flow: Flow, call: Call) -> bool:
    values = (call.target, *call.words, *call.registers.values())
    things = (thing for value in values for thing in flow.things(value))
    return call.slot is not None or any(isinstance(thing, Com) for thing in things)


def _popped(lifter: Lifter, flow: Flow) -> dict[int, int]:
    """For the guessed calls whose targets are now known, and agree."""

    def popped_by(target: Thing) -> int | None:
        if slot := slot_of(target):
            return slot.words
        if isinstance(target, Pointer) and lifter.program.is_code(target.address or 0):
            return lifter.conventions.popped(lifter.index.destination(target.address or 0))
        return popped_by_import(target) if isinstance(target, Import) else None

    found = {}
    for call in flow.calls:
        if call.is_guess:
            counts = [n for n in map(popped_by, flow.things(call.target)) if n is not None]
            if len(set(counts)) == 1:
                found[call.address] = counts[0]
    return found
