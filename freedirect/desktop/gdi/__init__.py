"""This package makes GDI draw on the same screen as DirectDraw."""
