"""Turns the table in `freedirect.api` into C, cffi and Cython text."""
