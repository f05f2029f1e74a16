"""DirectPlay 1 to 7."""
