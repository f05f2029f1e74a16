"""Keeps a replay's memory and surroundings in step with the game's, around each call."""

from __future__ import annotations

from freedirect.api.d3d.flags import D3DDEB
from freedirect.api.ddraw.flags import DDSCAPS
from freedirect.api.recording import EVENT
from freedirect.com.objects import ComObject, owner_of
from freedirect.ddraw.display import display
from freedirect.ddraw.surface import Surface
from freedirect.recording import calls
from freedirect.recording.camera import screen_palette
from freedirect.tools import pictures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from freedirect.recording.journal import Journal
    from freedirect.recording.writing import Writing
    from freedirect.tools.watch import Call

_DRAWING = ("BeginScene", "Clear", "Draw", "End", "Execute")
_FILLING = ("Load", "ProcessVertices")


class Upkeep:
    def __init__(self, journal: Journal, writing: Writing) -> None:
        self._journal, self._writing = journal, writing

    def around(self, shape: calls.Shape, call: Call, own: ComObject) -> Iterator[None]:
        """It runs up to its `yield` before the call, and on from there after it."""
        if shape.is_3d:
            return self._direct3d(shape, call)
        if not isinstance(own, Surface):
            return self._directdraw(shape, call)
        return self._access(call, own)

    def _directdraw(self, shape: calls.Shape, call: Call) -> Iterator[None]:
        if shape.name.startswith(("Create", "Restore", "SetCooperative", "SetDisplay")):
            self._store_desktop()
        yield
        made = owner_of(call.stored(shape.out)) if shape.out and not call.failed else None
        if shape.name in ("CreateSurface", "DuplicateSurface") and isinstance(made, Surface):
            self._welcome(made)

    def _welcome(self, root: Surface) -> None:
        """GDI draws on a primary without any call of DirectDraw's."""
        for surface in root.attachments.family:
            if surface.storage.foreign or surface.caps & (DDSCAPS.PRIMARYSURFACE | DDSCAPS.FLIP):
                self._writing.expect(surface, is_games=surface.storage.foreign)
            if surface.caps & (DDSCAPS._3DDEVICE | DDSCAPS.ZBUFFER):
                self._writing.aim(surface)

    def _access(self, call: Call, surface: Surface) -> Iterator[None]:
        name = call.method.name
        if name in ("BltBatch", "GetDC", "Lock"):
            self._writing.expect(surface)
        elif name == "Restore":
            self._store_desktop()
        yield
        if name in ("BltBatch", "ReleaseDC", "Unlock") and not surface.destroyed:
            self._writing.store(surface)
            if not surface.busy:
                self._writing.expect_no_more(surface)
        elif name == "SetSurfaceDesc" and not call.failed:
            self._writing.expect(surface, is_games=True)

    def _direct3d(self, shape: calls.Shape, call: Call) -> Iterator[None]:
        writing, name = self._writing, shape.name
        used = [] if name == "SetTexture" else _with_memory(shape, call)
        for owner in used:
            if name == "Lock":
                writing.expect(owner)
            elif shape.is_replayed:
                writing.store(owner)
        if name == "BeginScene":
            self.store_palette()
            writing.store_textures()
        if name.startswith(_DRAWING):
            writing.store_targets()
        yield
        writing.settle_targets()
        for owner in used if name.startswith(_FILLING) else ():
            writing.follow(owner)
        if name == "CreateExecuteBuffer" and not call.failed:
            desc = pictures.struct_at(call.arguments["desc"], "D3DEXECUTEBUFFERDESC")
            made = owner_of(call.stored(shape.out))
            if made and desc.dwFlags & D3DDEB.LPDATA and desc.lpData:
                writing.expect(made, is_games=True)

    def _store_desktop(self) -> None:
        mode, reach = display.desktop()
        self._journal.update(EVENT.DESKTOP, 0, (*mode, *reach))

    def store_palette(self) -> None:
        """GDI's palettes change it too."""
        self._journal.update(EVENT.COLOURS, 0, (), [bytes(screen_palette())])


def _with_memory(shape: calls.Shape, call: Call) -> list[ComObject]:
    """The objects of a call. A texture stands for its surface, and that for all its levels."""
    found: list[ComObject] = []
    for one in filter(None, map(call.object, shape.objects)):
        one = getattr(one, "surface", one)
        found += one.attachments.root.attachments.family if isinstance(one, Surface) else [one]
    return found
