"""This package hooks Win32 functions, so that the game sees the virtual display through them."""
