"""This package is the API table: it declares DirectX, and the parts of Win32 that we use.

The build generates the C, cffi and Cython declarations from it.
"""
