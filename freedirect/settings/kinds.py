"""The kinds of setting. Each reads a value from what a player types, and spells it back."""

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


_LONGEST_QUOTATION = 60
_FULL_WIDTH_TO_ASCII = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


class Mistake(Exception):
    """It is worded only when shown, since finding the nearest choice is slow."""

    def __init__(self, wrong: str, typed: str = "", choices: Iterable[str] = (), advice: str = ""):
        self.wrong, self.typed, self.choices, self.advice = wrong, typed, choices, advice

    def __str__(self) -> str:
        import difflib

        choices = {plain(choice): choice for choice in self.choices}
        typed = plain(self.typed[:_LONGEST_QUOTATION])
        close = difflib.get_close_matches(typed, choices, n=1, cutoff=0.5)
        # A lone choice is one that the caller has found to be the nearest.
        nearest = choices if len(choices) == 1 else close
        questions = [f"Did you mean {choices[choice]}?" for choice in nearest]
        return " ".join([f"{self.wrong}.", *questions, self.advice]).rstrip()


def squeezed(text: str) -> str:
    """Without case or gaps, and without the wide letters of an East Asian keyboard."""
    return "".join(text.translate(_FULL_WIDTH_TO_ASCII).lower().replace("_", "").split())


def plain(word: str) -> str:
    """`Pixel Art`, `pixel-art` and `pixel_art` are one word."""
    return squeezed(word).replace("-", "")


def quotation(text: str) -> str:
    return repr(text[:_LONGEST_QUOTATION] + "..." * (len(text) > _LONGEST_QUOTATION))


def is_garbled(text: str) -> bool:
    """Whether it has bytes that were not UTF-8, which `surrogateescape` keeps apart."""
    return any("\udc80" <= character <= "\udcff" for character in text)


class Setting(Generic[T]):
    """An attribute of `Settings`, which is its default until something is assigned."""

    values: str  # what it takes, in words

    def __init__(self, default: str, help: str) -> None:
        self.default, self.help = self.read(default), help

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, settings: object, owner: type) -> T:
        return self.default

    def read(self, text: str) -> T:
        raise NotImplementedError

    def spell(self, value: T) -> str:
        raise NotImplementedError

    def refusal(self, text: str, choices: Iterable[str] = (), part: str = "") -> Mistake:
        """The choices are for the whole text, or for the part of it that is wrong."""
        wrong = f"{self.name} cannot be {quotation(text)}"
        return Mistake(wrong, part or text, choices, f"It takes {self.values}.")


class Choice(Setting[T]):
    """One of some words. Where several mean the same, the first is the one that we show."""

    def __init__(self, words: Mapping[str, T], default: str, help: str) -> None:
        self.words = words
        self._meanings = {plain(word): value for word, value in words.items()}
        super().__init__(default, help)
        self.values = _either([self.spell(value) for value in dict.fromkeys(words.values())])

    def read(self, text: str) -> T:
        if text.startswith("-") or plain(text) not in self._meanings:
            raise self.refusal(text, self._choices_near(text))
        return self._meanings[plain(text)]

    def spell(self, value: T) -> str:
        return next(word for word, meaning in self.words.items() if meaning == value)

    def _choices_near(self, text: str) -> Iterable[str]:
        number, numerals = _number(text), [word for word in self.words if word.isdecimal()]
        if number is None or not numerals:
            return self.words
        return [min(numerals, key=lambda numeral: abs(int(numeral) - number))]


class Word(Choice[str]):
    def __init__(self, words: str, default: str, help: str, **aliases: str) -> None:
        super().__init__({word: word for word in words.split()} | aliases, default, help)


class Switch(Choice[bool]):
    WORDS = dict.fromkeys(("on", "yes", "true", "1"), True) | dict.fromkeys(
        ("off", "no", "false", "0"), False
    )

    def __init__(self, default: str, help: str) -> None:
        super().__init__(self.WORDS, default, help)


class Count(Setting["T | int"]):
    """A whole number from 1 up, or one of some words."""

    def __init__(self, words: Mapping[str, T], most: int, default: str, help: str) -> None:
        self.words, self.most = words, most
        self.values = _either([*(word for word in words if word.isalpha()), f"1 to {most}"])
        super().__init__(default, help)

    def read(self, text: str) -> T | int:
        if squeezed(text) in self.words:
            return self.words[squeezed(text)]
        # Here a comma may as well part thousands as begin a fraction.
        if "," in text or (number := _number(text)) is None:
            raise self.refusal(text, self.words if text[:1].isalpha() else ())
        if (nearest := round(min(max(number, 1), self.most))) != number:
            raise self.refusal(text, [str(nearest)])
        return nearest

    def spell(self, value: T | int) -> str:
        return next((word for word, meaning in self.words.items() if meaning == value), str(value))


class Factor(Setting[float]):
    def __init__(self, least: float, most: float, default: str, help: str) -> None:
        self.least, self.most, self.values = least, most, f"{least} to {most}"
        super().__init__(default, help)

    def read(self, text: str) -> float:
        percent = text.endswith("%")
        number = _number((text[:-1] if percent else text.strip("xX")).strip().replace(",", "."))
        if number is None:
            raise self.refusal(text)
        number /= 100 if percent else 1
        if (nearest := min(max(number, self.least), self.most)) != number:
            raise self.refusal(text, [self.spell(nearest)])
        return number

    def spell(self, value: float) -> str:
        return str(value).removesuffix(".0")


class Text(Setting[str]):
    forbidden = '"'

    def read(self, text: str) -> str:
        if is_garbled(text):
            raise Mistake(f"{self.name} is not UTF-8 text", advice="Save the file as UTF-8.")
        if not text or any(character in self.forbidden or character < " " for character in text):
            raise self.refusal(text)
        return text

    def spell(self, value: str) -> str:
        return value


class Folder(Text):
    values = 'a path without < > " | ? or *'
    forbidden = '<>"|?*'


class NewFile(Folder):
    """Empty for `off`."""

    values = f"off or {Folder.values}"

    def read(self, text: str) -> str:
        if plain(text) in Switch.WORDS and Switch.WORDS[plain(text)]:
            raise self.refusal(text)
        return "" if plain(text) in Switch.WORDS else super().read(text)

    def spell(self, value: str) -> str:
        return value or "off"


class Plugins(Setting["tuple[str, ...]"]):
    def __init__(self, shipped: str, default: str, help: str) -> None:
        self._shipped = {plain(name): name for name in shipped.split()}
        self.values = f"none, or some of {', '.join(shipped.split())} and files ending in .py"
        super().__init__(default, help)

    def read(self, text: str) -> tuple[str, ...]:
        if plain(text) in ("none", "off"):
            return ()
        parts = filter(None, (part.strip().strip('"') for part in text.split(",")))
        if not (names := tuple(dict.fromkeys(self._read_one(text, part) for part in parts))):
            raise self.refusal(text)
        return names

    def spell(self, value: tuple[str, ...]) -> str:
        return ", ".join(value) or "none"

    def _read_one(self, text: str, part: str) -> str:
        if part.lower().endswith(".py") and part.isprintable():
            return part
        if name := self._shipped.get(plain(part).replace("color", "colour")):
            return name
        raise self.refusal(text, self._shipped.values(), part)


class Sizes(Setting["tuple[tuple[int, int], ...]"]):
    """A list of display sizes, each a width and a height."""

    MOST = 16
    SIDES = range(64, 8193)
    values = (
        f"none, or up to {MOST} sizes such as 1280x720, with sides of {SIDES[0]} to {SIDES[-1]}"
    )

    # Players also type a multiplication sign, an asterisk or the Cyrillic letter for the x.
    _SEPARATORS = str.maketrans("\u00d7*\u0445,\u3001", "xxx  ")

    def read(self, text: str) -> tuple[tuple[int, int], ...]:
        if plain(text) in ("none", "off"):
            return ()
        typed = text.translate(_FULL_WIDTH_TO_ASCII).lower().translate(self._SEPARATORS)
        parts = "x".join(piece.strip() for piece in typed.split("x")).split()
        sizes = tuple(dict.fromkeys(self._read_one(part) for part in parts))
        if not 0 < len(sizes) <= self.MOST:
            raise self.refusal(text)
        return sizes

    def spell(self, value: tuple[tuple[int, int], ...]) -> str:
        return ", ".join(f"{width}x{height}" for width, height in value) or "none"

    def _read_one(self, part: str) -> tuple[int, int]:
        width, _, height = part.partition("x")
        for side in (width, height):
            if not side.isdecimal() or not self.SIDES[0] <= float(side) <= self.SIDES[-1]:
                raise self.refusal(part)
        return int(float(width)), int(float(height))  # `int` raises on thousands of leading zeros


class Name(Text):
    """Empty for `auto`."""

    values = "auto or a name"

    def read(self, text: str) -> str:
        return "" if plain(text) == "auto" else super().read(text)

    def spell(self, value: str) -> str:
        return value or "auto"


class Host(Name):
    values = "auto, a host name or an IPv4 address"
    forbidden = ' "/:,\\'


def _number(text: str) -> float | None:
    """`float` alone would take `nan` and `0_5`."""
    return float(text) if text.removeprefix("-").replace(".", "", 1).isdecimal() else None


def _either(words: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
