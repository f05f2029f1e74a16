"""The write tracker records the game's own writes, just before a call or frame depends on them.

Games write through old pointers at any time, so watching Unlock is not enough.
"""

from __future__ import annotations

from weakref import WeakKeyDictionary

from _core import ffi, lib

from freedirect.api.ddraw.flags import DDSCAPS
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
        # A surface's key is its storage, which a flip passes on and duplicates share.
        self._shadows: WeakKeyDictionary[object, Shadow] = WeakKeyDictionary()
        # This maps each render target to its `change_count_at_bind` at the last resolve.
        self._render_targets: WeakKeyDictionary[Surface, int] = WeakKeyDictionary()

    def start_tracking(self, owner: ComObject, *, is_game_memory: bool = False) -> None:
        """Give the object a shadow, because the game can write to its memory from now on."""
        self.resolve(owner)
        if not self._get_shadow(owner) and (live := get_byte_plane(owner)):
            self._shadows[getattr(owner, "storage", owner)] = Shadow(
                live, is_game_memory=is_game_memory
            )

    def stop_tracking(self, surface: Surface) -> None:
        if not (surface.state.pointer_exposed or surface.state.displayable):
            self._shadows.pop(surface.storage, None)

    def record_writes(self, owner: ComObject, rect: Rect | None = None) -> None:
        self.resolve(owner)
        if shadow := self._get_shadow(owner):
            for strip, delta in shadow.differences(_byte_rect_of(owner, rect)):
                self._journal.add(EVENT.BYTES, (self._journal.number(owner), *strip), [delta])

    def update_shadow(self, owner: ComObject, rect: Rect | None = None) -> None:
        if shadow := self._get_shadow(owner):
            shadow.update(_byte_rect_of(owner, rect))

    def resolve(self, owner: ComObject) -> None:
        """Copy Direct3D's output to the shadow, so that it is not taken for the game's writes."""
        if isinstance(
            owner, Surface
        ) and owner.state.change_count_at_bind != self._render_targets.get(owner, 0):
            lib.resolve_surface(owner.state)
            self._render_targets[owner] = owner.state.change_count_at_bind
            self.update_shadow(owner)

    def enable_fast_path(self, surface: Surface) -> None:
        """Let compiled code record blits of this surface without Python, until the next epoch."""
        track, shadow = surface.state.recorded, self._get_shadow(surface)
        track.number, track.epoch = self._journal.number(surface), lib.blit_buffer.epoch
        track.shadow = shadow.as_pixel_plane(surface) if shadow else (ffi.NULL, 0, 0, 0, 0)

    def add_render_target(self, target: Surface) -> None:
        """Register a surface that Direct3D may draw on from now on."""
        self._render_targets.setdefault(target, 0)

    def record_target_writes(self) -> None:
        for target in self._resolved_targets():
            self.record_writes(target)

    def resolve_targets(self) -> None:
        for target in self._resolved_targets():
            self.resolve(target)

    def record_texture_writes(self) -> None:
        """Record writes to textures, except managed ones: Direct3D sees those only at Unlock."""
        for owner in list(self._journal.objects):
            if (
                isinstance(owner, Surface)
                and owner.caps & DDSCAPS.TEXTURE
                and not owner.desc.ddsCaps.dwCaps2 & ADAPTER.MANAGED
            ):
                self.record_writes(owner)

    def _resolved_targets(self) -> list[Surface]:
        live = (target for target in self._render_targets if not target.destroyed)
        return [target for target in live if not target.state.render_target.needs_resolve]

    def _get_shadow(self, owner: ComObject) -> Shadow | None:
        return None if owner.destroyed else self._shadows.get(getattr(owner, "storage", owner))


def _byte_rect_of(owner: ComObject, rect: Rect | None) -> Rect | None:
    return to_byte_rect(owner, rect) if rect and isinstance(owner, Surface) else None
