"""This module records, around each call, the memory and display state that a replay needs.

The tracker finds the game's writes by comparing an object's memory with a copy, its shadow.
"""

from __future__ import annotations

from freedirect.api.d3d.flags import D3DDEB
from freedirect.api.ddraw.flags import DDSCAPS
from freedirect.com.objects import ComObject
from freedirect.ddraw.device.display import display
from freedirect.ddraw.surface.surface import Surface
from freedirect.recording import calls
from freedirect.recording.frames import get_screen_palette
from freedirect.state.recording import EVENT
from freedirect.tools import surface_info

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from freedirect.recording.journal import Journal
    from freedirect.recording.write_tracker import WriteTracker
    from freedirect.tools.watch import Call

_DRAW_PREFIXES = ("BeginScene", "Clear", "Draw", "End", "Execute")
_WRITE_PREFIXES = ("Load", "ProcessVertices")


class StateSync:
    def __init__(self, journal: Journal, tracker: WriteTracker) -> None:
        self._journal, self._tracker = journal, tracker

    def around(self, info: calls.MethodInfo, call: Call, this: ComObject) -> Iterator[None]:
        """Return a generator that runs to its `yield` before the call, and finishes after it."""
        if info.is_3d:
            return self._around_direct3d(info, call)
        if not isinstance(this, Surface):
            return self._around_directdraw(info, call)
        return self._around_surface(call, this)

    def _around_directdraw(self, info: calls.MethodInfo, call: Call) -> Iterator[None]:
        if info.name.startswith(("Create", "Restore", "SetCooperative", "SetDisplay")):
            self._record_desktop()
        yield
        created = call.created_object()
        if info.name in ("CreateSurface", "DuplicateSurface") and isinstance(created, Surface):
            self._track_new_surface(created)

    def _track_new_surface(self, root: Surface) -> None:
        """Track surfaces that change without a Lock, such as a primary that GDI draws on."""
        for surface in root.members:
            if surface.state.is_client_memory or surface.caps & (
                DDSCAPS.PRIMARYSURFACE | DDSCAPS.FLIP
            ):
                self._tracker.start_tracking(surface, is_game_memory=surface.state.is_client_memory)
            if surface.caps & (DDSCAPS._3DDEVICE | DDSCAPS.ZBUFFER):
                self._tracker.add_render_target(surface)

    def _around_surface(self, call: Call, surface: Surface) -> Iterator[None]:
        name = call.method.name
        if name in ("BltBatch", "GetDC", "Lock"):
            self._tracker.start_tracking(surface)
        elif name == "Restore":
            self._record_desktop()
        yield
        if name in ("BltBatch", "ReleaseDC", "Unlock") and not surface.destroyed:
            self._tracker.record_writes(surface)
            if not surface.busy:  # no other lock or DC remains
                self._tracker.stop_tracking(surface)
        elif name == "SetSurfaceDesc" and not call.failed:
            self._tracker.start_tracking(surface, is_game_memory=True)

    def _around_direct3d(self, info: calls.MethodInfo, call: Call) -> Iterator[None]:
        tracker, name = self._tracker, info.name
        used = [] if name == "SetTexture" else _objects_used(info, call)
        for obj in used:
            if name == "Lock":
                tracker.start_tracking(obj)
            elif info.is_replayed:
                tracker.record_writes(obj)
        if name == "BeginScene":
            self.record_palette()
            tracker.record_texture_writes()
        if name.startswith(_DRAW_PREFIXES):
            tracker.record_render_target_writes()
        yield
        tracker.copy_rendering_to_shadows()
        for obj in used if name.startswith(_WRITE_PREFIXES) else ():
            tracker.update_shadow(obj)
        if name == "CreateExecuteBuffer" and not call.failed:
            desc = surface_info.copy_struct(call.arguments["desc"], "D3DEXECUTEBUFFERDESC")
            created = call.created_object()
            if created and desc.dwFlags & D3DDEB.LPDATA and desc.lpData:
                tracker.start_tracking(created, is_game_memory=True)

    def _record_desktop(self) -> None:
        mode, bounds = display.desktop()
        self._journal.add_if_changed(EVENT.DESKTOP, 0, (*mode, *bounds))

    def record_palette(self) -> None:
        """Record the screen's palette if DirectDraw or GDI has changed it."""
        self._journal.add_if_changed(EVENT.COLOURS, 0, (), [bytes(get_screen_palette())])


def _objects_used(info: calls.MethodInfo, call: Call) -> list[ComObject]:
    """Return the COM arguments. A texture or surface expands to its whole complex surface."""
    found: list[ComObject] = []
    for obj in filter(None, map(call.object, info.object_params)):
        obj = getattr(obj, "surface", obj)
        found += obj.root.members if isinstance(obj, Surface) else [obj]
    return found
