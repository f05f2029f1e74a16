"""This module loads the settings. Each source overrides those before it.

The order is: defaults, quirks, the file's general section, the program's section, the environment.
A quirk is a built-in set of values for one known game.
"""

from __future__ import annotations

from freedirect.settings import file
from freedirect.settings.keys import NO_KEY, Hotkey
from freedirect.settings.kinds import Setting, SettingError, has_invalid_utf8, normalise, quote
from freedirect.settings.quirks import quirks_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping
    from typing import Any

    Assignment = tuple[Setting[Any], object, str]  # a setting, a value, and the value's origin

MAX_REPORTED_ERRORS = 20


class SettingsBase:
    def __init__(self) -> None:
        members = vars(type(self)).values()
        self.declared: list[Setting[Any]] = [m for m in members if isinstance(m, Setting)]
        self._by_key = {normalise(setting.name): setting for setting in self.declared}
        self.origins: dict[str, str] = {}  # each value's origin, with the highest priority last

    def find(self, key: str) -> Setting[Any]:
        if normalise(key) not in self._by_key:
            names = (setting.name for setting in self.declared)
            raise SettingError(f"there is no setting {quote(key)}", key, names)
        return self._by_key[normalise(key)]

    def load(
        self,
        folder: str,
        program_name: str,
        environment: Mapping[str, str],
        report_error: Callable[[str], None],
    ) -> None:
        """Apply all valid values. Each invalid one goes to `report_error` and is ignored."""
        for setting, value, origin in [
            *((setting, setting.default, "default") for setting in self.declared),
            *self._from_quirks(folder, program_name),
            *self._from_file(folder, program_name, report_error),
            *self._from_environment(environment, report_error),
        ]:
            setattr(self, setting.name, value)
            self.origins.pop(setting.name, None)
            self.origins[setting.name] = origin
        self._resolve_hotkey_conflicts(report_error)

    def _from_quirks(self, folder: str, program_name: str) -> Iterator[Assignment]:
        for quirk in quirks_of(folder, program_name):
            for key, text in quirk.values.items():
                yield self.find(key), self.find(key).parse(text), f"quirk of {quirk.name}"

    def _from_file(
        self, folder: str, program_name: str, report_error: Callable[[str], None]
    ) -> list[Assignment]:
        try:
            data = file.read(file.find_path(folder))
        except SettingError as error:
            report_error(str(error))
            return []
        general: list[Assignment] = []
        specific: list[Assignment] = []
        sections = {file.GENERAL_SECTION: general} | dict.fromkeys(
            file.sections_of(program_name), specific
        )
        known_sections: set[str] = set()
        error_count = 0
        for line in file.lines(data):
            origin = f"{file.NAME}, line {line.number}"
            try:
                if line.key:
                    setting = self.find(line.key)
                    assignment = setting, setting.parse(line.value), origin
                    sections.get(line.section, []).append(assignment)
                elif line.is_heading and line.section not in sections:
                    _check_heading(line, folder, program_name, known_sections)
                elif line.content and not line.is_heading:
                    raise SettingError(f"expected 'name = value', not {quote(line.content)}")
            except SettingError as error:
                error_count += 1
                if error_count <= MAX_REPORTED_ERRORS:
                    report_error(f"{origin}: {error}")
        if error_count > MAX_REPORTED_ERRORS:
            report_error(f"{file.NAME} has {error_count} mistakes in all.")
        return general + specific

    def _from_environment(
        self, environment: Mapping[str, str], report_error: Callable[[str], None]
    ) -> Iterator[Assignment]:
        variables = set(environment)  # in `os.environ`, each missing key costs two exceptions
        for setting in self.declared:
            variable = env_variable_for(setting.name)
            if variable in variables and (text := environment[variable].strip()):
                try:
                    yield setting, setting.parse(file.unquote(text)), variable
                except SettingError as error:
                    report_error(f"{variable}: {error}")

    def _resolve_hotkey_conflicts(self, report_error: Callable[[str], None]) -> None:
        """Give a key that two actions share to the action whose origin has the higher priority."""
        owners: dict[tuple[int, int], str] = {}
        for name in reversed(self.origins):
            setting, hotkey = self.find(name), getattr(self, name)
            if isinstance(setting, Hotkey) and hotkey != NO_KEY:
                owner = owners.setdefault(hotkey, name)
                if owner != name:
                    report_error(
                        f"{self.origins[owner]}: {owner} and {name} are both "
                        f"{setting.format(hotkey)}. Until one is changed, {name} has no key."
                    )
                    setattr(self, name, NO_KEY)
                    self.origins[name] = f"{owner} has its key"


def env_variable_for(name: str) -> str:
    return f"FREE_DIRECT_{name.upper()}"


def _check_heading(
    line: file.Line, folder: str, program_name: str, known_sections: set[str]
) -> None:
    """Reject a heading that names no program, such as `[video]`, since its lines are ignored."""
    if has_invalid_utf8(line.section):
        raise SettingError("this heading is not UTF-8 text", advice="Save the file as UTF-8.")
    if line.section.endswith(".exe"):
        return
    if not known_sections:
        known_sections.update(
            {file.GENERAL_SECTION}, *map(file.sections_of, file.list_folder(folder))
        )
    if line.section not in known_sections:
        raise SettingError(
            f"{quote(line.content)} is no program's heading, so its lines are ignored",
            advice=f"Use [{file.GENERAL_SECTION}] or [{program_name}].",
        )
