"""These tests check which compiled modules start-up may leave unimported."""

import pytest

from shim.generate import initialization

STATIC = '''"""A docstring."""
import cython
from cython.cimports.freedirect.pixels.rows import copy_rows
LIMIT = declare(cython.const[int], 4)
_table = declare(int[4])
@inline
def first() -> int:
    return _table[0]
'''


def test_functions_constants_and_zeroed_variables_need_no_import():
    pxd = "cdef struct Pair:\n    int first\ncdef enum:\n    ONE\ncdef int first() noexcept nogil\n"
    assert not initialization.needs_import(STATIC, [pxd])


@pytest.mark.parametrize(
    "addition",
    [
        "_count = declare(int, 0)",  # a later import would reset it
        "_table[0] = 1",
        "first()",
        "from freedirect.api import win32",
        "@cython.ccall\ndef second(): ...",
        "@cython.cclass\nclass Second: ...",
        "def second() -> void:\n    with cython.gil:\n        print()",
    ],
)
def test_code_that_runs_at_import_or_uses_python_needs_an_import(addition):
    assert initialization.needs_import(STATIC + addition)


@pytest.mark.parametrize("pxd", ["cdef int count", "cdef int a[4]  # note: x", "cdef class Pair:"])
def test_a_shared_variable_or_type_needs_an_import(pxd):
    assert initialization.needs_import(STATIC, [f"cdef enum:\n    ONE\n{pxd}\n"])


def test_a_module_of_another_package_is_imported_for_its_users():
    names = initialization.modules_to_import(["ddraw"])
    assert "freedirect.pixels.gather" in names  # it asks which instructions the processor has
    assert "freedirect.pixels.rows" not in names
