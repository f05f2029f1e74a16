"""This module checks the calls that `freedirect inspect` finds in a program against its traces.

python -m benchmarks.recall GAME.exe GAME-trace-*.txt
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from string import digits

from shim.inspection.findings import inspect
from shim.inspection.report import NamedCall, call_name

# These objects have one vtable for all their versions, so a trace cannot tell which was asked for.
_ONE_VTABLE = ("IDirectSound", "IDirect3DViewport")
_TRACE_LINE = re.compile(
    r"\S+ \d+ (?P<module>.+?)\+(?P<offset>0x\w+) (?:(\w+)::)?(\w+)\((.*)\) = \S+ \d+"
)


@dataclass
class Score:
    sites: int = 0  # the call sites that ran
    named: int = 0  # those of them that inspect identified
    arguments: int = 0  # the constant arguments, outside structs, that were compared
    wrong: list[str] = field(default_factory=list)


def score(program: Path, traces: Iterable[Path]) -> Score:
    traced: dict[int, set[tuple[str, str, str]]] = defaultdict(set)
    for trace in traces:
        for line in trace.read_text(encoding="utf-8").splitlines():
            parts = _TRACE_LINE.fullmatch(line)
            if parts and parts["module"].lower() == program.name.lower():
                traced[int(parts["offset"], 16)].add((parts[3] or "", parts[4], parts[5]))
    findings = inspect(program)
    named = {call.returns_to - findings.base: call for call in findings.calls if call.returns_to}
    total = Score(sites=len(traced))
    for offset in sorted(traced.keys() & named.keys()):
        call = named[offset]
        total.named += 1
        total.arguments += sum("{" not in text for text in call.arguments.values())
        for interface, method, arguments in sorted(traced[offset]):
            if not _agrees(call, interface, method, arguments):
                total.wrong.append(
                    f"{call.address:#x} {call_name(call)} {call.arguments}: {arguments}"
                )
                break
    return total


def _agrees(call: NamedCall, interface: str, method: str, arguments: str) -> bool:
    names = set(call.interfaces or [""])
    if interface.startswith(_ONE_VTABLE):
        interface, names = interface.rstrip(digits), {name.rstrip(digits) for name in names}
    passed = dict(re.findall(r"(\w+)=([^,]*)", re.sub(r"\{[^}]*\}", "{}", arguments)))
    return (interface in names and method == call.method) and all(
        passed[name] in text.split(" or ")
        for name, text in call.arguments.items()
        # The trace shows what a pointer points to, whereas inspect shows a variable's address.
        if "{" not in text and (passed[name][0] not in "{[" or text == "NULL")
    )


if __name__ == "__main__":
    result = score(Path(sys.argv[1]), map(Path, sys.argv[2:]))
    print(
        f"{sys.argv[1]}: {result.named} of {result.sites} call sites named, "
        f"with {result.arguments} constants; {len(result.wrong)} wrong",
        *result.wrong,
        sep="\n",
    )
