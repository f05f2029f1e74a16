"""Gives each setting its value: default, quirk, general lines, the program's, the environment."""

from __future__ import annotations

from freedirect.settings import file
from freedirect.settings.keys import NO_KEY, Hotkey
from freedirect.settings.kinds import Mistake, Setting, is_garbled, plain, quotation
from freedirect.settings.quirks import quirks_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping
    from typing import Any

    Given = tuple[Setting[Any], object, str]  # a setting, a value, and where that comes from

MOST_COMPLAINTS = 20


class Loadable:
    def __init__(self) -> None:
        members = vars(type(self)).values()
        self.declared: list[Setting[Any]] = [m for m in members if isinstance(m, Setting)]
        self._by_key = {plain(setting.name): setting for setting in self.declared}
        self.origins: dict[str, str] = {}  # where each value is from, the strongest source last

    def named(self, key: str) -> Setting[Any]:
        if plain(key) not in self._by_key:
            names = (setting.name for setting in self.declared)
            raise Mistake(f"there is no setting {quotation(key)}", key, names)
        return self._by_key[plain(key)]

    def load(
        self,
        folder: str,
        program_name: str,
        environment: Mapping[str, str],
        complain: Callable[[str], None],
    ) -> None:
        """Take what is valid. `complain` hears of the rest, which is passed over."""
        for setting, value, origin in [
            *((setting, setting.default, "default") for setting in self.declared),
            *self._from_quirks(folder, program_name),
            *self._from_file(folder, program_name, complain),
            *self._from_environment(environment, complain),
        ]:
            setattr(self, setting.name, value)
            self.origins.pop(setting.name, None)
            self.origins[setting.name] = origin
        self._part_hotkeys(complain)

    def _from_quirks(self, folder: str, program_name: str) -> Iterator[Given]:
        for quirk in quirks_of(folder, program_name):
            for key, text in quirk.values.items():
                yield self.named(key), self.named(key).read(text), f"quirk of {quirk.name}"

    def _from_file(
        self, folder: str, program_name: str, complain: Callable[[str], None]
    ) -> list[Given]:
        try:
            data = file.read(file.path_in(folder))
        except Mistake as mistake:
            complain(str(mistake))
            return []
        general: list[Given] = []
        own: list[Given] = []
        sections = {file.GENERAL: general} | dict.fromkeys(file.sections_of(program_name), own)
        neighbours: set[str] = set()
        mistakes = 0
        for line in file.lines(data):
            place = f"{file.NAME}, line {line.number}"
            try:
                if line.key:
                    setting = self.named(line.key)
                    given = setting, setting.read(line.value), place
                    sections.get(line.section, []).append(given)
                elif line.is_heading and line.section not in sections:
                    _check_heading(line, folder, program_name, neighbours)
                elif line.content and not line.is_heading:
                    raise Mistake(f"expected 'name = value', not {quotation(line.content)}")
            except Mistake as mistake:
                mistakes += 1
                if mistakes <= MOST_COMPLAINTS:
                    complain(f"{place}: {mistake}")
        if mistakes > MOST_COMPLAINTS:
            complain(f"{file.NAME} has {mistakes} mistakes in all.")
        return general + own

    def _from_environment(
        self, environment: Mapping[str, str], complain: Callable[[str], None]
    ) -> Iterator[Given]:
        for setting in self.declared:
            variable = variable_for(setting.name)
            if text := environment.get(variable, "").strip():
                try:
                    yield setting, setting.read(file.unquoted(text)), variable
                except Mistake as mistake:
                    complain(f"{variable}: {mistake}")

    def _part_hotkeys(self, complain: Callable[[str], None]) -> None:
        """Of two actions on one key, the one from the stronger source keeps it."""
        owners: dict[tuple[int, int], str] = {}
        for name in reversed(self.origins):
            setting, hotkey = self.named(name), getattr(self, name)
            if isinstance(setting, Hotkey) and hotkey != NO_KEY:
                owner = owners.setdefault(hotkey, name)
                if owner != name:
                    complain(
                        f"{self.origins[owner]}: {owner} and {name} are both "
                        f"{setting.spell(hotkey)}. Until one is changed, {name} has no key."
                    )
                    setattr(self, name, NO_KEY)
                    self.origins[name] = f"{owner} has its key"


def variable_for(name: str) -> str:
    return f"FREE_DIRECT_{name.upper()}"


def _check_heading(line: file.Line, folder: str, program_name: str, neighbours: set[str]) -> None:
    """The lines under `[video]` would otherwise do nothing, and not a word said."""
    if is_garbled(line.section):
        raise Mistake("this heading is not UTF-8 text", advice="Save the file as UTF-8.")
    if line.section.endswith(".exe"):
        return
    if not neighbours:
        neighbours.update({file.GENERAL}, *map(file.sections_of, file.names_in(folder)))
    if line.section not in neighbours:
        raise Mistake(
            f"{quotation(line.content)} is no program's heading, so its lines are ignored",
            advice=f"Use [{file.GENERAL}] or [{program_name}].",
        )
