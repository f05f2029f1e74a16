"""This module compares the outcomes on freedirect and on Wine, and writes them as Markdown."""

import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from benchmarks.calls.model import Api, Case
from benchmarks.calls.runner import Outcome, Timing

_WORST_CALLS = 10
# A call's limit is this multiple of Wine's time, plus these microseconds.
_FACTOR, _ALLOWANCE = 2, 2


@dataclass(frozen=True)
class Comparison:
    case: Case
    ours: Outcome
    wine: Outcome

    @property
    def is_fair(self) -> bool:
        """Return whether both DLLs gave the same results, without which their work differs."""
        return self.is_timed and _results(self.ours) == _results(self.wine)

    @property
    def is_timed(self) -> bool:
        return isinstance(self.ours, Timing) and isinstance(self.wine, Timing)

    @property
    def speedup(self) -> float:
        assert isinstance(self.ours, Timing) and isinstance(self.wine, Timing)
        return self.wine.microseconds / self.ours.microseconds

    @property
    def share_of_limit(self) -> float:
        """Return our time over the limit, or 0 if either DLL has no time."""
        if not (isinstance(self.ours, Timing) and isinstance(self.wine, Timing)):
            return 0
        return self.ours.microseconds / (_FACTOR * self.wine.microseconds + _ALLOWANCE)


def markdown(apis: Mapping[str, Sequence[Comparison]], *, shows_all: bool) -> Iterator[str]:
    limit = f"Over {_FACTOR} x Wine + {_ALLOWANCE} us"
    headings = ["API", "Calls compared", "Wine / ours, geometric mean", "Median", limit]
    headings += ["Calls whose results differ", "Over the limit among them"]
    yield from _table(headings, (_summary(*api) for api in apis.items()))
    for name, comparisons in apis.items():
        ranked = sorted(comparisons, key=lambda one: -one.share_of_limit)
        fair = [one for one in ranked if one.is_fair]
        unfair = [one for one in ranked if not one.is_fair]
        if shows_all:
            yield from _section(f"{name}: every call that is compared", fair)
        else:
            title = f"{name}: the worst calls, each in its worst version"
            yield from _section(title, _first_of_each_call(fair)[:_WORST_CALLS])
            unfair = _first_of_each_call(unfair)
        yield from _section(f"{name}: results differ, so these are not in the mean", unfair)


def exemptions(apis: Iterable[Api]) -> Iterator[str]:
    slots: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
    for api in apis:
        for _, name, reason in api.exemptions():
            slots[reason][api.name, name] = None
    yield "\n### Exempt calls\n\n| Reason | API | Calls |\n|---|---|---|"
    for reason, names in slots.items():
        for api_name in dict.fromkeys(owner for owner, _ in names):
            listed = ", ".join(f"`{name}`" for owner, name in names if owner == api_name)
            yield f"| {reason} | {api_name} | {listed} |"


def _summary(name: str, comparisons: Sequence[Comparison]) -> list[object]:
    fair = [one for one in comparisons if one.is_fair]
    unfair = [one for one in comparisons if not one.is_fair]
    averages = [
        _ratio(average([one.speedup for one in fair])) if fair else "-"
        for average in (statistics.geometric_mean, statistics.median)
    ]
    slow, slow_unfair = (sum(one.share_of_limit > 1 for one in group) for group in (fair, unfair))
    return [name, len(fair), *averages, slow, len(unfair), slow_unfair]


def _first_of_each_call(comparisons: Sequence[Comparison]) -> list[Comparison]:
    """Leave out the other versions of a call, unless they have other results."""
    first: dict[object, Comparison] = {}
    for one in comparisons:
        family = one.case.family.owners[0]
        first.setdefault((family, one.case.call.name, _results(one.ours), _results(one.wine)), one)
    return list(first.values())


def _section(title: str, comparisons: Sequence[Comparison]) -> Iterator[str]:
    rows: list[list[object]] = [
        [
            f"`{one.case.name}`",
            *(_time(outcome) for outcome in (one.ours, one.wine)),
            _ratio(one.speedup) if one.is_timed else "-",
            *(_results(outcome) for outcome in (one.ours, one.wine)),
        ]
        for one in comparisons
    ]
    if rows:
        yield f"\n### {title}\n"
        headings = ["Microseconds", "freedirect", "Wine", "Wine / ours", "Our result", "Wine's"]
        yield from _table(headings, rows)


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    for cells in (headings, ["---", *["--:"] * (len(headings) - 1)], *rows):
        yield "| " + " | ".join(map(str, cells)) + " |"


def _ratio(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _time(outcome: Outcome) -> str:
    return f"{outcome.microseconds:,.2f}" if isinstance(outcome, Timing) else "-"


def _results(outcome: Outcome) -> str:
    if not isinstance(outcome, Timing):
        return outcome
    if not any(outcome.results):
        return "OK"
    return ", ".join(f"{result:#x}" if result else "OK" for result in outcome.results)
