"""These tests check that docs/status.md lists the methods that are not implemented."""

import re

from shim import SHIM, status
from tests import rig


def test_the_page_is_current():
    stored = (SHIM.parent / "docs/status.md").read_text()
    assert stored == status.page() + "\n", "run: python -m shim.status > docs/status.md"


def test_the_dll_lacks_exactly_the_methods_that_the_page_says(programs):
    cases = "every_method_takes_nonsense", "every_direct3d_method_takes_nonsense"
    with rig.Program(programs / "abi.exe", *cases, FREE_DIRECT_RENDERER="software") as program:
        assert program.finish() == 0
        logged = set(re.findall(r"::(\w+), which is not implemented", program.logged_errors()))
    assert logged == status.missing(directplay=False)
