"""This module makes text from a game or a user safe to show."""


def printable(text: str) -> str:
    """Escape every character that could move a terminal's cursor or reverse its text."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
