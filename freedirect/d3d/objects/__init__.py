"""This package has Direct3D's COM objects, which are ordinary Python."""
