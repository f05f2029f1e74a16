"""This module converts hotkeys between their names and Win32's modifiers and virtual-key codes."""

from __future__ import annotations

from freedirect.settings.kinds import Setting, compact

NO_KEY = (0, 0)  # a hotkey is a pair: the MOD_ flags, and the virtual-key code

# The first name in each entry is used for display. The others are accepted as aliases.
MODIFIERS = {2: "Ctrl Control Ctl Strg", 1: "Alt", 4: "Shift"}
NAMED_KEYS = {
    0x08: "Backspace Back BkSp",
    0x09: "Tab",
    0x0D: "Enter Return",
    0x13: "Pause Break",
    0x14: "CapsLock",
    0x1B: "Escape Esc",
    0x20: "Space Spacebar",
    0x21: "PageUp PgUp Prior",
    0x22: "PageDown PgDn PgDown Next",
    0x23: "End",
    0x24: "Home",
    0x25: "Left LeftArrow",
    0x26: "Up UpArrow",
    0x27: "Right RightArrow",
    0x28: "Down DownArrow",
    0x2C: "PrintScreen PrtSc PrtScn PrtScr Print Snapshot",
    0x2D: "Insert Ins",
    0x2E: "Delete Del",
    0x5D: "Menu Apps",
    0x6A: "NumpadMultiply Numpad* Num* Multiply",
    0x6B: "NumpadPlus Numpad+ Num+ NumPlus NumpadAdd Add",
    0x6D: "NumpadMinus Numpad- Num- NumMinus NumpadSubtract Subtract",
    0x6E: "NumpadDecimal Numpad. Num. Decimal",
    0x6F: "NumpadDivide Numpad/ Num/ Divide",
    0x90: "NumLock",
    0x91: "ScrollLock ScrLk Scroll",
    0xBA: "Semicolon ;",
    0xBB: "Plus + Equals =",
    0xBC: "Comma ,",
    0xBD: "Minus - Dash",
    0xBE: "Period . Dot",
    0xBF: "Slash /",
    0xC0: "Backquote ` Backtick Grave Tilde ~",
    0xDB: "LeftBracket [",
    0xDC: "Backslash \\",
    0xDD: "RightBracket ]",
    0xDE: "Quote ' Apostrophe",
}
_KEYS = {
    **{ord(character): character for character in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **{0x60 + digit: f"Numpad{digit} Num{digit}" for digit in range(10)},
    **{0x6F + number: f"F{number}" for number in range(1, 25)},
    **NAMED_KEYS,
}
_MODIFIER_BITS = {name: bit for bit, names in MODIFIERS.items() for name in names.lower().split()}
_KEY_CODES = {name: code for code, names in _KEYS.items() for name in names.lower().split()}


class Hotkey(Setting[tuple[int, int]]):
    values = "a key such as Ctrl+Shift+S, or none"

    def parse(self, text: str) -> tuple[int, int]:
        typed = compact(text)
        if typed in ("none", "off"):
            return NO_KEY
        # The last character is never a separator, so Ctrl++ is a hotkey.
        *modifier_names, key = typed[:-1].split("+")
        key += typed[-1:]
        if key not in _KEY_CODES:
            key_names = (name for names in _KEYS.values() for name in names.split())
            raise self.make_error(text, [*key_names, "none"], key)
        for name in modifier_names:
            if name not in _MODIFIER_BITS:
                raise self.make_error(
                    text, [names.split()[0] for names in MODIFIERS.values()], name
                )
        return sum({_MODIFIER_BITS[name] for name in modifier_names}), _KEY_CODES[key]

    def format(self, value: tuple[int, int]) -> str:
        if value == NO_KEY:
            return "none"
        modifiers, key = value
        modifier_names = [names for bit, names in MODIFIERS.items() if modifiers & bit]
        return "+".join(names.split()[0] for names in [*modifier_names, _KEYS[key]])
