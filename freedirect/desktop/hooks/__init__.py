"""Win32 functions as the game sees them: they speak of its world, not of the desktop."""
