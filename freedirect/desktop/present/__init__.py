"""This package shows the game's screen in its windows, on the presenter thread."""
