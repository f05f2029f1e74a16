"""This module implements the class factory, through which CoCreateInstance creates an object."""

from __future__ import annotations

from freedirect.api.com import CLASS_E, IClassFactory
from freedirect.com.memory import bytes_of
from freedirect.com.objects import ComObject

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from _core import CData

    from freedirect.api.model import Guid


class Factory(ComObject):
    interfaces = (IClassFactory,)

    def __init__(self, constructors: Mapping[Guid, Callable[[], ComObject]], clsid: CData) -> None:
        super().__init__()
        create = {guid.raw: create for guid, create in constructors.items()}.get(bytes_of(clsid))
        if not create:
            raise CLASS_E.CLASSNOTAVAILABLE
        self._create = create

    def create_instance(self, iid: CData) -> int:
        return self._create().query_or_destroy(iid)

    def lock_server(self, lock: int) -> None:
        """Do nothing, because the DLL is pinned and so always stays loaded."""
