"""The class factory, through which CoCreateInstance makes an object."""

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

    def __init__(self, makers: Mapping[Guid, Callable[[], ComObject]], kind: CData) -> None:
        super().__init__()
        maker = {guid.raw: maker for guid, maker in makers.items()}.get(bytes_of(kind))
        if not maker:
            raise CLASS_E.CLASSNOTAVAILABLE
        self._make = maker

    def create_instance(self, iid: CData) -> int:
        return self._make().first_pointer(iid)

    def lock_server(self, lock: int) -> None:
        """The DLL is pinned, so it stays loaded whatever the count would be."""
