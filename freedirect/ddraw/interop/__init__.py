"""This package shares surfaces with GDI, Direct3D and the renderers."""
