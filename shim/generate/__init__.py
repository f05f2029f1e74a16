"""This package generates C, cffi and Cython code from `freedirect.api` and `freedirect.state`."""
