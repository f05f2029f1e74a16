"""This package holds DirectSound's COM objects, which are ordinary Python."""
