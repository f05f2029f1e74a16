"""The write tracker records the game's own writes, just before a call or frame depends on them.

Games write through old pointers at any time, so watching Unlock is not enough. Instead, the tracker
compares an object's memory with its shadow, a copy of what a replay will have there.
"""

from __future__ import annotations

from weakref import WeakKeyDictionary

from _core import ffi, lib

from freedirect.api.d3d.interfaces import VERTEX_BUFFERS
from freedirect.api.ddraw.flags import DDSCAPS
from freedirect.com.memory import address_of
from freedirect.ddraw.surface.surface import Surface
from freedirect.recording.shadows import Shadow, get_byte_plane, to_byte_rect
from freedirect.state.adapter import ADAPTER
from freedirect.state.recording import EVENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.com.objects import ComObject
    from freedirect.desktop.window.windows import Rect
    from freedirect.recording.journal import Journal


class WriteTracker:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        # A surface's key is the address of its memory, which a flip passes on and duplicates share.
        self._shadows: dict[ComObject | int, Shadow] = {}
        # This maps each render target to its `change_count_at_bind` at the last copy to its shadow.
        self._render_targets: WeakKeyDictionary[Surface, int] = WeakKeyDictionary()

    def start_tracking(self, obj: ComObject, *, is_game_memory: bool = False) -> None:
        """Give the object a shadow, because the game can write to its memory from now on."""
        self.copy_rendering_to_shadow(obj)
        if not self._get_shadow(obj) and (live := get_byte_plane(obj)):
            shadow = self._shadows[_key_of(obj)] = Shadow(live, is_game_memory=is_game_memory)
            if isinstance(obj, Surface):
                obj.memory.is_watched = True
            elif obj.interfaces[0] in VERTEX_BUFFERS:
                obj.state.shadow = shadow.copy

    def forget(self, key: ComObject | int) -> None:
        """Drop the shadow of an object that is being destroyed, or of freed surface memory."""
        self._shadows.pop(key, None)

    def stop_tracking(self, surface: Surface) -> None:
        """Drop the shadow, unless an old pointer or GDI can still write to the surface."""
        if not (surface.state.pointer_exposed or surface.state.displayable):
            self.forget(_key_of(surface))

    def record_writes(self, obj: ComObject, rect: Rect | None = None) -> None:
        self.copy_rendering_to_shadow(obj)
        if shadow := self._get_shadow(obj):
            for strip, delta in shadow.differences(_byte_rect_of(obj, rect)):
                self._journal.add(EVENT.BYTES, (self._journal.number(obj), *strip), [delta])

    def update_shadow(self, obj: ComObject, rect: Rect | None = None) -> None:
        if shadow := self._get_shadow(obj):
            shadow.update(_byte_rect_of(obj, rect))

    def copy_rendering_to_shadow(self, obj: ComObject) -> None:
        """Copy Direct3D's output to the shadow, so that it is not taken for the game's writes."""
        copied_at = self._render_targets
        if isinstance(obj, Surface) and obj.state.change_count_at_bind != copied_at.get(obj, 0):
            lib.resolve_surface(obj.state)  # copies from the renderer to the surface's memory
            copied_at[obj] = obj.state.change_count_at_bind
            self.update_shadow(obj)

    def enable_fast_path(self, surface: Surface) -> None:
        """Let compiled code record blits of this surface without Python, until `epoch` changes."""
        cached, shadow = surface.state.recorded, self._get_shadow(surface)
        self._journal.number(surface)  # a member of a complex surface may have none yet
        cached.valid_in_epoch = lib.event_buffer.epoch
        cached.shadow = shadow.as_pixel_plane(surface) if shadow else (ffi.NULL, 0, 0, 0, 0)

    def add_render_target(self, target: Surface) -> None:
        """Register a surface that Direct3D may draw on from now on."""
        self._render_targets.setdefault(target, 0)

    def record_render_target_writes(self) -> None:
        for target in self._targets_in_memory():
            self.record_writes(target)

    def copy_rendering_to_shadows(self) -> None:
        for target in self._targets_in_memory():
            self.copy_rendering_to_shadow(target)

    def record_texture_writes(self) -> None:
        """Record writes to textures, except managed ones: Direct3D sees those only at Unlock."""
        for obj in list(self._journal.objects):
            if (
                isinstance(obj, Surface)
                and obj.caps & DDSCAPS.TEXTURE
                and not obj.desc.ddsCaps.dwCaps2 & ADAPTER.MANAGED_TEXTURE_CAPS
            ):
                self.record_writes(obj)

    def _targets_in_memory(self) -> list[Surface]:
        """Return the render targets whose memory has all that Direct3D has drawn."""
        live = (target for target in self._render_targets if not target.destroyed)
        return [target for target in live if not target.state.render_target.needs_resolve]

    def _get_shadow(self, obj: ComObject) -> Shadow | None:
        return None if obj.destroyed else self._shadows.get(_key_of(obj))


def _key_of(obj: ComObject) -> ComObject | int:
    return address_of(obj.memory) if isinstance(obj, Surface) else obj


def _byte_rect_of(obj: ComObject, rect: Rect | None) -> Rect | None:
    return to_byte_rect(obj, rect) if rect and isinstance(obj, Surface) else None
