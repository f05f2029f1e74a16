"""This package declares DirectSound's part of the API table."""
