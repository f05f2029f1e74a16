"""This script runs Cython on one module, with the defaults that all our compiled modules share.

A top-level function is a C function that needs no GIL and raises nothing, unless it has another
decorator than `@inline`. Cython has no directive that says this for a whole module, so the script
adds the three decorators to the parse tree. That keeps the line numbers of errors right.

Usage: cythonize.py MODULE OUTPUT PROJECT_FOLDER. Our .pxd files are read from the current folder,
where that of the module a.b is called a-b.pxd.
"""

import copy
import os
import re
import sys
from typing import Any

from Cython.Compiler import Main, Nodes, Options, TreeFragment

DIRECTIVES = {
    "auto_pickle": False,
    "autotestdict": False,
    "cdivision": True,
    "emit_code_comments": False,
    "infer_types": True,
}
_DEFAULTS = """
import cython

@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def template(): ...
"""


class _Context(Main.Context):  # type: ignore[misc]
    def find_pxd_file(self, qualified_name: str, *args: Any, **kwargs: Any) -> Any:
        if os.path.exists(path := os.path.abspath(qualified_name.replace(".", "-") + ".pxd")):
            return path
        return super().find_pxd_file(qualified_name, *args, **kwargs)

    def parse(self, source: Any, scope: Any, pxd: bool, full_module_name: str) -> Any:
        tree = super().parse(source, scope, pxd, full_module_name)
        if not pxd:
            _add_defaults(tree.body.stats)
        return tree


def _add_defaults(statements: list[Any]) -> None:
    import_cython, template = TreeFragment.parse_from_strings("defaults", _DEFAULTS).body.stats
    for function in (node for node in statements if isinstance(node, Nodes.DefNode)):
        explicit = function.decorators or []
        if all(getattr(node.decorator, "name", "") == "inline" for node in explicit):
            function.decorators = [*copy.deepcopy(template.decorators), *explicit]
    import_cython.stats[0].pos = statements[0].pos  # Cython resolves an import from its file
    statements.insert(0, import_cython)


def _static_links(code: str) -> str:
    """Return C with which the linker sets the pointers to other modules' functions.

    Cython sets them only when the module is imported.
    """
    imported = re.findall(r"^static [^(\n]*\(\*(__pyx_f_\w+)\)\(", code, re.MULTILINE)
    exported = re.findall(r"&(__pyx_f_\w+)", "".join(re.findall(r"export_pointers\[].*", code)))
    return "\n".join(
        [
            "#ifdef LINK_STATICALLY",
            *(f"extern char link{f}; static typeof({f}) {f} = (void *)&link{f};" for f in imported),
            *(f'extern typeof({f}) link{f} __attribute__((alias("{f}")));' for f in exported),
            "#endif\n",
        ]
    )


def main(module: str, output: str, project: str) -> int:
    Options.warning_errors = True
    options = Options.CompilationOptions(
        Options.default_options,
        compiler_directives=DIRECTIVES,
        include_path=[project],
        language_level=3,
        output_file=output,
    )
    result = Main.compile_single(module, options, None, context=_Context.from_options(options))
    if result.num_errors:
        return 1
    with open(output, "r+", encoding="utf-8") as file:
        file.write(_static_links(file.read()))
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
