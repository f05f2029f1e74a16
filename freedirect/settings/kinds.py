"""This module defines the types of setting. Each parses a value from text, and formats it back."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Generic, TypeVar

    T = TypeVar("T")
else:  # `typing` takes too long to import inside a game
    T = None

    class Generic:
        def __class_getitem__(cls, _):
            return cls


_MAX_QUOTE_LENGTH = 60
_FULL_WIDTH_TO_ASCII = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


class SettingError(Exception):
    """A setting is invalid. The message suggests the choice that is nearest to what the user typed.

    That search is slow, so it waits until the message is needed.
    """

    def __init__(
        self, message: str, typed: str = "", choices: Iterable[str] = (), advice: str = ""
    ):
        self.message, self.typed, self.choices, self.advice = message, typed, choices, advice

    def __str__(self) -> str:
        import difflib

        choices = {normalise(choice): choice for choice in self.choices}
        typed = normalise(self.typed[:_MAX_QUOTE_LENGTH])
        close = difflib.get_close_matches(typed, choices, n=1, cutoff=0.5)
        # If there is only one choice, the caller has already picked it as the suggestion.
        nearest = choices if len(choices) == 1 else close
        questions = [f"Did you mean {choices[choice]}?" for choice in nearest]
        return " ".join([f"{self.message}.", *questions, self.advice]).rstrip()


def compact(text: str) -> str:
    """Remove case, white space and underscores, and convert full-width characters to ASCII."""
    if not text.isascii():  # `translate` is slow, and start-up compacts hundreds of words
        text = text.translate(_FULL_WIDTH_TO_ASCII)
    return "".join(text.lower().replace("_", "").split())


def normalise(word: str) -> str:
    """Normalise a word, so that `Pixel Art`, `pixel-art` and `pixel_art` compare equal."""
    return compact(word).replace("-", "")


def quote(text: str) -> str:
    return repr(text[:_MAX_QUOTE_LENGTH] + "..." * (len(text) > _MAX_QUOTE_LENGTH))


def has_invalid_utf8(text: str) -> bool:
    """Return whether the text has bytes that `surrogateescape` could not decode as UTF-8."""
    return any("\udc80" <= character <= "\udcff" for character in text)


class Setting(Generic[T]):
    """A setting is a descriptor of `Settings`. It gives its default until a value is assigned."""

    values: str  # a description of the accepted values

    def __init__(self, default: str, help: str) -> None:
        self.default, self.help = self.parse(default), help

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, settings: object, owner: type) -> T:
        return self.default

    def parse(self, text: str) -> T:
        raise NotImplementedError

    def format(self, value: T) -> str:
        raise NotImplementedError

    def make_error(self, text: str, choices: Iterable[str] = (), part: str = "") -> SettingError:
        """Return the error for `text`. It suggests a choice for `part`, or else for `text`."""
        message = f"{self.name} cannot be {quote(text)}"
        return SettingError(message, part or text, choices, f"It takes {self.values}.")


class Choice(Setting[T]):
    """The value is one of a set of words. Among synonyms, the first is used for display."""

    def __init__(self, words: Mapping[str, T], default: str, help: str) -> None:
        self.words = words
        self._values_by_word = {normalise(word): value for word, value in words.items()}
        super().__init__(default, help)
        self.values = _join_with_or([self.format(value) for value in dict.fromkeys(words.values())])

    def parse(self, text: str) -> T:
        if text.startswith("-") or normalise(text) not in self._values_by_word:
            raise self.make_error(text, self._suggest_choices(text))
        return self._values_by_word[normalise(text)]

    def format(self, value: T) -> str:
        return next(word for word, candidate in self.words.items() if candidate == value)

    def _suggest_choices(self, text: str) -> Iterable[str]:
        number, numerals = _parse_number(text), [word for word in self.words if word.isdecimal()]
        if number is None or not numerals:
            return self.words
        return [min(numerals, key=lambda numeral: abs(int(numeral) - number))]


class Keyword(Choice[str]):
    def __init__(self, words: str, default: str, help: str, **aliases: str) -> None:
        super().__init__({word: word for word in words.split()} | aliases, default, help)


class Switch(Choice[bool]):
    WORDS = dict.fromkeys(("on", "yes", "true", "1"), True) | dict.fromkeys(
        ("off", "no", "false", "0"), False
    )

    def __init__(self, default: str, help: str) -> None:
        super().__init__(self.WORDS, default, help)


class Integer(Setting["T | int"]):
    """The value is a whole number from 1 to `maximum`, or one of a set of words."""

    def __init__(self, words: Mapping[str, T], maximum: int, default: str, help: str) -> None:
        self.words, self.maximum = words, maximum
        self.values = _join_with_or(
            [*(word for word in words if word.isalpha()), f"1 to {maximum}"]
        )
        super().__init__(default, help)

    def parse(self, text: str) -> T | int:
        if compact(text) in self.words:
            return self.words[compact(text)]
        # A comma is refused, because it could be a thousands separator or a decimal comma.
        if "," in text or (number := _parse_number(text)) is None:
            raise self.make_error(text, self.words if text[:1].isalpha() else ())
        if (nearest := round(min(max(number, 1), self.maximum))) != number:
            raise self.make_error(text, [str(nearest)])
        return nearest

    def format(self, value: T | int) -> str:
        return next(
            (word for word, candidate in self.words.items() if candidate == value), str(value)
        )


class Factor(Setting[float]):
    def __init__(self, minimum: float, maximum: float, default: str, help: str) -> None:
        self.minimum, self.maximum, self.values = minimum, maximum, f"{minimum} to {maximum}"
        super().__init__(default, help)

    def parse(self, text: str) -> float:
        percent = text.endswith("%")
        number = _parse_number(
            (text[:-1] if percent else text.strip("xX")).strip().replace(",", ".")
        )
        if number is None:
            raise self.make_error(text)
        number /= 100 if percent else 1
        if (nearest := min(max(number, self.minimum), self.maximum)) != number:
            raise self.make_error(text, [self.format(nearest)])
        return number

    def format(self, value: float) -> str:
        return str(value).removesuffix(".0")


class Text(Setting[str]):
    forbidden = '"'

    def parse(self, text: str) -> str:
        if has_invalid_utf8(text):
            raise SettingError(f"{self.name} is not UTF-8 text", advice="Save the file as UTF-8.")
        if not text or any(character in self.forbidden or character < " " for character in text):
            raise self.make_error(text)
        return text

    def format(self, value: str) -> str:
        return value


class Folder(Text):
    values = 'a path without < > " | ? or *'
    forbidden = '<>"|?*'


class NewFile(Folder):
    """The value is the path of a file to create, or "" for `off`."""

    values = f"off or {Folder.values}"

    def parse(self, text: str) -> str:
        if normalise(text) in Switch.WORDS and Switch.WORDS[normalise(text)]:
            raise self.make_error(text)
        return "" if normalise(text) in Switch.WORDS else super().parse(text)

    def format(self, value: str) -> str:
        return value or "off"


class Plugins(Setting["tuple[str, ...]"]):
    def __init__(self, shipped: str, default: str, help: str) -> None:
        self._shipped = {normalise(name): name for name in shipped.split()}
        self.values = f"none, or some of {', '.join(shipped.split())} and files ending in .py"
        super().__init__(default, help)

    def parse(self, text: str) -> tuple[str, ...]:
        if normalise(text) in ("none", "off"):
            return ()
        parts = filter(None, (part.strip().strip('"') for part in text.split(",")))
        if not (names := tuple(dict.fromkeys(self._parse_item(text, part) for part in parts))):
            raise self.make_error(text)
        return names

    def format(self, value: tuple[str, ...]) -> str:
        return ", ".join(value) or "none"

    def _parse_item(self, text: str, part: str) -> str:
        if part.lower().endswith(".py") and part.isprintable():
            return part
        if name := self._shipped.get(normalise(part).replace("color", "colour")):
            return name
        raise self.make_error(text, self._shipped.values(), part)


class Sizes(Setting["tuple[tuple[int, int], ...]"]):
    """The value is a list of display sizes, each a width and a height."""

    MAX_COUNT = 16
    SIDES = range(64, 8193)
    values = (
        f"none, or up to {MAX_COUNT} sizes such as 1280x720, "
        f"with sides of {SIDES[0]} to {SIDES[-1]}"
    )

    # Players also type a multiplication sign, an asterisk or the Cyrillic letter for the x.
    _SEPARATORS = str.maketrans("\u00d7*\u0445,\u3001", "xxx  ")

    def parse(self, text: str) -> tuple[tuple[int, int], ...]:
        if normalise(text) in ("none", "off"):
            return ()
        typed = text.translate(_FULL_WIDTH_TO_ASCII).lower().translate(self._SEPARATORS)
        parts = "x".join(piece.strip() for piece in typed.split("x")).split()
        sizes = tuple(dict.fromkeys(self._parse_item(part) for part in parts))
        if not 0 < len(sizes) <= self.MAX_COUNT:
            raise self.make_error(text)
        return sizes

    def format(self, value: tuple[tuple[int, int], ...]) -> str:
        return ", ".join(f"{width}x{height}" for width, height in value) or "none"

    def _parse_item(self, part: str) -> tuple[int, int]:
        width, _, height = part.partition("x")
        for side in (width, height):
            if not side.isdecimal() or not self.SIDES[0] <= float(side) <= self.SIDES[-1]:
                raise self.make_error(part)
        return int(float(width)), int(float(height))  # `int` raises on thousands of leading zeros


class Name(Text):
    """The value is a name, or "" for `auto`."""

    values = "auto or a name"

    def parse(self, text: str) -> str:
        return "" if normalise(text) == "auto" else super().parse(text)

    def format(self, value: str) -> str:
        return value or "auto"


class Host(Name):
    values = "auto, a host name or an IPv4 address"
    forbidden = ' "/:,\\'


def _parse_number(text: str) -> float | None:
    """Parse a decimal number, or return None. `float` alone would accept `nan` and `0_5`."""
    return float(text) if text.removeprefix("-").replace(".", "", 1).isdecimal() else None


def _join_with_or(words: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
