"""DirectDraw's part of the table."""
