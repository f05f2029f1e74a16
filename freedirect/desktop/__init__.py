"""This package holds all use of SDL and Win32.

That includes the presenter, the game window, and the virtual display that the game sees.
"""
