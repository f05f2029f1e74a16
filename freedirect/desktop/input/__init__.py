"""This package handles the keyboard and mouse: hotkeys, the cursor and DirectInput's devices."""
