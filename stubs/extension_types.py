"""This mypy plug-in gives each extension type the C attributes that its `.pxd` file declares."""

from collections.abc import Callable
from pathlib import Path

from mypy.nodes import MypyFile, TypeInfo
from mypy.plugin import ClassDefContext, Plugin


class ExtensionTypes(Plugin):
    def get_additional_deps(self, file: MypyFile) -> list[tuple[int, str, int]]:
        has_pxd = Path(file.path).with_suffix(".pxd").exists()
        return [(10, f"cython.cimports.{file.fullname}", -1)] if has_pxd else []

    def get_class_decorator_hook_2(self, name: str) -> Callable[[ClassDefContext], bool] | None:
        return _add_members if name == "cython.cclass" else None


def _add_members(context: ClassDefContext) -> bool:
    stub = context.api.lookup_fully_qualified_or_none(
        f"cython.cimports.{context.cls.fullname}Members"
    )
    if stub and isinstance(stub.node, TypeInfo):
        # An annotation in the class, such as `dict[int, str]`, says more than the `.pxd` can.
        names = context.cls.info.names
        for name, member in stub.node.names.items():
            if name not in names or getattr(names[name].node, "type", None) is None:
                names[name] = member
    return True


def plugin(version: str) -> type[Plugin]:
    return ExtensionTypes
