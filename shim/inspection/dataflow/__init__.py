"""This package follows interface pointers between routines and through memory."""
