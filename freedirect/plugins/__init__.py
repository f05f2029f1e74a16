"""This package runs the user's Python plug-ins on a game's frames, surfaces and sounds."""
