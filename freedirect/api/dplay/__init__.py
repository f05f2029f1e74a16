"""This package declares the API of DirectPlay 1 to 7."""
