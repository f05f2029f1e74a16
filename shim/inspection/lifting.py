"""Goes over a routine's blocks until nothing changes, and sums up its calls, stores and results."""

from collections.abc import Mapping

from shim.inspection.calls import Calls
from shim.inspection.conventions import Conventions
from shim.inspection.index import Index
from shim.inspection.machine import REGION, Machine, State
from shim.inspection.program import Program
from shim.inspection.routines import RETURNS, Block, Routines
from shim.inspection.values import Choice, Place, Summary, Value

_MOST_PASSES = 24
_LOOKAHEAD = 8


class Lifter:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.index = Index(program)
        self.routines = Routines(program, self.index)
        self.conventions = Conventions(program, self.index, self.routines)
        self._popped: dict[int, int] = {}
        self._wary: set[int] = set()
        self._summaries: dict[int, Summary] = {}

    def summary(self, entry: int) -> Summary:
        if entry not in self._summaries:
            machine = Machine(self.program, entry)
            calls = Calls(machine, self.index, self.conventions, self._popped, entry in self._wary)
            self._summaries[entry] = _Passes(machine, calls).run(self.routines.blocks(entry))
        return self._summaries[entry]

    def correct(self, popped: Mapping[int, int]) -> set[int]:
        """Learn what calls really pop. Returns the routines that rest on wrong guesses."""
        self._popped.update(popped)
        wrong = set()
        for entry, summary in self._summaries.items():
            guessed = [call for call in summary.calls if call.is_guess]
            if any(self._popped.get(call.address, call.popped) != call.popped for call in guessed):
                wrong.add(entry)
            elif not summary.is_balanced and guessed and entry not in self._wary:
                wrong.add(entry)
                self._wary.add(entry)
        for entry in wrong:
            del self._summaries[entry]
        return wrong


class _Passes:
    def __init__(self, machine: Machine, calls: Calls) -> None:
        self._machine, self._calls = machine, calls
        self._at_end: dict[Block, State] = {}
        self._choices: dict[Block, dict[Place, Choice]] = {}

    def run(self, blocks: list[Block]) -> Summary:
        """Empty if the routine does not settle."""
        machine = self._machine
        self._at_end[blocks[0]] = machine.state
        at_start: dict[Block, State] = {}
        parts: dict[Block, Summary] = {}
        for _ in range(_MOST_PASSES):
            is_settled = True
            for count, block in enumerate(blocks[1:], 2):
                state, earlier = self._merged(block), at_start.get(block)
                if earlier and earlier.places["esp"] != state.places["esp"]:
                    # Or each later loop would find two stack pointers, and lose them too.
                    for later in blocks[count:]:
                        for record in (self._at_end, self._choices, at_start):
                            record.pop(later, None)
                if earlier != state:
                    is_settled, at_start[block] = False, state
                    machine.state = State(dict(state.places), state.pushes)
                    machine.summary = parts[block] = Summary()
                    self._execute(block)
                    self._at_end[block] = machine.state
            if is_settled:
                return self._whole(parts)
        return Summary(is_settled=False)

    def _execute(self, block: Block) -> None:
        machine, code = self._machine, block.instructions
        for count, instruction in enumerate(code, 1):
            if instruction.name == "call":
                self._calls.call(instruction, code[count : count + _LOOKAHEAD])
            elif instruction.name in RETURNS:
                machine.summary.returns.append(machine.read("eax"))
                machine.summary.is_balanced = machine.top == 0 or machine.top < -REGION // 2
            elif block.leaves and count == len(code):
                self._calls.jump(instruction)
            else:
                machine.execute(instruction)

    def _arriving(self, block: Block) -> list[State]:
        states = {one: self._at_end[one] for one in block.before if one in self._at_end}
        if len(states) > 1 and len({state.places["esp"] for state in states.values()}) > 1:
            # Most likely a call that never returns has left its arguments there.
            states = {
                one: state for one, state in states.items() if not _ends_in_call(one)
            } or states
        return list(states.values())

    def _merged(self, block: Block) -> State:
        first, *others = states = self._arriving(block)
        if not others and block not in self._choices:
            return first
        places = dict(first.places)
        choices = self._choices.setdefault(block, {})
        for other in others:
            for place, _ in first.places.items() ^ other.places.items():
                if place not in choices:
                    choices[place] = Choice()
        places.update((place, Value(choice)) for place, choice in choices.items())
        if "esp" in choices:
            places["esp"] = self._machine.lost_stack(-block.instructions[0].address)
        return State(places, min(state.pushes for state in states))

    def _whole(self, parts: dict[Block, Summary]) -> Summary:
        machine = self._machine
        whole = machine.summary = Summary()
        for part in parts.values():
            whole.absorb(part)
        for block, choices in self._choices.items():
            states = self._arriving(block)
            tops = sorted(state.places["esp"].offset for state in states)
            whole.is_balanced &= tops[0] == tops[-1] or tops[-1] - tops[0] > REGION // 2
            for place, choice in choices.items():
                options = (self._held(state, place) for state in states)
                choice.options = sorted(dict.fromkeys(options), key=lambda value: value.offset)
            for state in states:  # a pointer that walks over a local array
                held = (self._held(state, place) for place in choices if place != "esp")
                if starts := [one.offset for one in held if one.base is machine.frame]:
                    machine.state = State(dict(state.places))
                    machine.expose(min(starts))
        whole.stores = list(dict.fromkeys(whole.stores))
        return whole

    def _held(self, state: State, place: Place) -> Value:
        return state.places.get(place) or self._machine.untouched(int(place))


def _ends_in_call(block: Block) -> bool:
    names = (one.name for one in reversed(block.instructions) if not one.is_padding)
    return next(names, None) == "call"
