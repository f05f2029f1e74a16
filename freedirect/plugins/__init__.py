"""Runs the player's own Python on a game's frames, surfaces and sounds."""
