"""The lifter executes a routine's blocks to a fixed point, and summarises their effects.

A call's pop count is the number of dwords that its callee removes from the stack.
"""

from collections.abc import Mapping

from shim.inspection.binary.conventions import Conventions
from shim.inspection.binary.program import Program
from shim.inspection.binary.routines import RETURNS, Block, Routines
from shim.inspection.binary.xrefs import XrefIndex
from shim.inspection.symbolic.calls import CallModel
from shim.inspection.symbolic.machine import STACK_REGION_GAP, State, SymbolicMachine
from shim.inspection.symbolic.values import Location, Phi, Summary, Value

_MAX_PASSES = 24
_CALL_LOOKAHEAD = 8  # the instructions after a call from which its pop count is guessed


class Lifter:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.xrefs = XrefIndex(program)
        self.routines = Routines(program, self.xrefs)
        self.conventions = Conventions(program, self.xrefs, self.routines)
        self._pop_counts: dict[int, int] = {}
        self._conservative: set[int] = set()  # routines in which a guessed pop count is not trusted
        self._summaries: dict[int, Summary] = {}

    def summary(self, entry: int) -> Summary:
        if entry not in self._summaries:
            machine = SymbolicMachine(self.program, entry)
            calls = CallModel(
                machine, self.xrefs, self.conventions, self._pop_counts, entry in self._conservative
            )
            self._summaries[entry] = _FixedPoint(machine, calls).run(self.routines.blocks(entry))
        return self._summaries[entry]

    def correct_guesses(self, pop_counts: Mapping[int, int]) -> set[int]:
        """Record the real pop counts. Return the routines whose summaries used a wrong guess."""
        self._pop_counts.update(pop_counts)
        known, wrong = self._pop_counts, set()
        for entry, summary in self._summaries.items():
            guessed = [call for call in summary.calls if call.is_pop_count_guessed]
            if any(known.get(call.address, call.pop_count) != call.pop_count for call in guessed):
                wrong.add(entry)
            elif not summary.is_balanced and guessed and entry not in self._conservative:
                wrong.add(entry)
                self._conservative.add(entry)
        for entry in wrong:
            del self._summaries[entry]
        return wrong


class _FixedPoint:
    def __init__(self, machine: SymbolicMachine, calls: CallModel) -> None:
        self._machine, self._calls = machine, calls
        self._at_end: dict[Block, State] = {}
        self._phis: dict[Block, dict[Location, Phi]] = {}

    def run(self, blocks: list[Block]) -> Summary:
        """Return the routine's summary, which is empty if the states do not converge."""
        machine = self._machine
        self._at_end[blocks[0]] = machine.state
        at_start: dict[Block, State] = {}
        block_summaries: dict[Block, Summary] = {}
        for _ in range(_MAX_PASSES):
            has_converged = True
            for count, block in enumerate(blocks[1:], 2):
                state, previous = self._merge_states(block), at_start.get(block)
                if previous and previous.locations["esp"] != state.locations["esp"]:
                    # Later states hold the old esp. Merging it with the new one would lose esp.
                    for later in blocks[count:]:
                        for cache in (self._at_end, self._phis, at_start):
                            cache.pop(later, None)
                if previous != state:
                    has_converged, at_start[block] = False, state
                    machine.state = State(dict(state.locations), state.pushed_arg_count)
                    machine.summary = block_summaries[block] = Summary()
                    self._execute(block)
                    self._at_end[block] = machine.state
            if has_converged:
                return self._combine_summaries(block_summaries)
        return Summary(has_converged=False)

    def _execute(self, block: Block) -> None:
        machine, code = self._machine, block.instructions
        for count, instruction in enumerate(code, 1):
            if instruction.name == "call":
                self._calls.call(instruction, code[count : count + _CALL_LOOKAHEAD])
            elif instruction.name in RETURNS:
                machine.summary.returns.append(machine.read("eax"))
                # If esp is in another stack region, it is unknown, so assume that it is balanced.
                machine.summary.is_balanced = (
                    machine.stack_offset == 0 or machine.stack_offset < -STACK_REGION_GAP // 2
                )
            elif block.is_tail_call and count == len(code):
                self._calls.jump(instruction)
            else:
                machine.execute(instruction)

    def _incoming_states(self, block: Block) -> list[State]:
        states = {
            predecessor: self._at_end[predecessor]
            for predecessor in block.predecessors
            if predecessor in self._at_end
        }
        if len(states) > 1 and len({state.locations["esp"] for state in states.values()}) > 1:
            # A call that never returns has probably left its arguments, so ignore that path.
            states = {
                predecessor: state
                for predecessor, state in states.items()
                if not _ends_in_call(predecessor)
            } or states
        return list(states.values())

    def _merge_states(self, block: Block) -> State:
        first, *others = states = self._incoming_states(block)
        if not others and block not in self._phis:
            return first
        locations = dict(first.locations)
        phis = self._phis.setdefault(block, {})
        for other in others:
            for location, _ in first.locations.items() ^ other.locations.items():
                if location not in phis:
                    phis[location] = Phi()
        locations.update((location, Value(phi)) for location, phi in phis.items())
        if "esp" in phis:  # negate the address: the first instruction may need its own region
            locations["esp"] = self._machine.unknown_stack_pointer(-block.instructions[0].address)
        return State(locations, min(state.pushed_arg_count for state in states))

    def _combine_summaries(self, block_summaries: dict[Block, Summary]) -> Summary:
        machine = self._machine
        combined = machine.summary = Summary()
        for block_summary in block_summaries.values():
            combined.merge(block_summary)
        for block, phis in self._phis.items():
            states = self._incoming_states(block)
            stack_offsets = sorted(state.locations["esp"].offset for state in states)
            combined.is_balanced &= (
                stack_offsets[0] == stack_offsets[-1]
                or stack_offsets[-1] - stack_offsets[0] > STACK_REGION_GAP // 2
            )
            for location, phi in phis.items():
                inputs = (self._value_at(state, location) for state in states)
                phi.inputs = sorted(dict.fromkeys(inputs), key=lambda value: value.offset)
            for state in states:  # a pointer may be iterating over a local array
                values = (self._value_at(state, location) for location in phis if location != "esp")
                if starts := [value.offset for value in values if value.base is machine.frame]:
                    machine.state = State(dict(state.locations))
                    machine.escape_frame(min(starts))
        combined.stores = list(dict.fromkeys(combined.stores))
        return combined

    def _value_at(self, state: State, location: Location) -> Value:
        return state.locations.get(location) or self._machine.initial_value(int(location))


def _ends_in_call(block: Block) -> bool:
    names = (
        instruction.name
        for instruction in reversed(block.instructions)
        if not instruction.is_padding
    )
    return next(names, None) == "call"
