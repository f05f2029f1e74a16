"""This package keeps the game's time: its speed, its frame limit and the vertical blank."""
