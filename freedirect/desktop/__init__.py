"""The only place for SDL and Win32: the presenter, the game's window, and its view of the desktop."""
