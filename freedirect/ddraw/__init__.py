"""DirectDraw's front end: a file for each COM class, and compiled modules for the hot methods."""
