"""This package generates C, cffi and Cython code from the API table and `freedirect.state`."""
