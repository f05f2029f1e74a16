"""This package declares our own structs, constants and functions that C and Python share.

The build collects these names from each module:

- `VARIABLES`: global structs, which compiled code reads as `c.name` and Python as `lib.name`.
- `COMPILED`: compiled functions that Python or generated C calls.
- `EXTRA_LOCKS`: locks other than the one that each DLL has.
- `HANDLE_STRUCTS`: structs that an `InterfaceHandle` can have as its `state`, besides those that
  the interfaces declare.
"""
