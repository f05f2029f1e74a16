"""The only place for SDL and Win32: the presenter, the game's window, its view of the desktop."""
