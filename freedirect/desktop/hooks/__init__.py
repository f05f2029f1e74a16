"""This package hooks Win32 functions, so that the game sees a virtual display, not the real one."""
