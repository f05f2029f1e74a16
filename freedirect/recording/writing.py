"""Finds what the game has written itself, just before a call or a frame depends on it.

Games write through old pointers at any time, so Unlock alone would not do.
"""

from __future__ import annotations

from weakref import WeakKeyDictionary

from _core import ffi, lib

from freedirect.api.ddraw.card import CARD
from freedirect.api.ddraw.flags import DDSCAPS
from freedirect.api.recording import EVENT
from freedirect.ddraw.surface import Surface
from freedirect.recording.memories import Shadow, bytes_of, in_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.com.objects import ComObject
    from freedirect.desktop.windows import Area
    from freedirect.recording.journal import Journal


class Writing:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        # By storage for a surface, since a flip passes that on, and duplicates share it.
        self._shadows: WeakKeyDictionary[object, Shadow] = WeakKeyDictionary()
        # Those that Direct3D has drawn on, and their state's count of that when we last looked.
        self._drawn_on: WeakKeyDictionary[Surface, int] = WeakKeyDictionary()

    def expect(self, owner: ComObject, *, is_games: bool = False) -> None:
        """From now on, the game can write to it."""
        self.settle(owner)
        if not self._shadow(owner) and (live := bytes_of(owner)):
            self._shadows[getattr(owner, "storage", owner)] = Shadow(live, is_games=is_games)

    def expect_no_more(self, surface: Surface) -> None:
        if not (surface.state.exposed or surface.state.on_screen):
            self._shadows.pop(surface.storage, None)

    def store(self, owner: ComObject, area: Area | None = None) -> None:
        self.settle(owner)
        if shadow := self._shadow(owner):
            for piece, change in shadow.differences(_in_bytes(owner, area)):
                self._journal.add(EVENT.BYTES, (self._journal.number(owner), *piece), [change])

    def follow(self, owner: ComObject, area: Area | None = None) -> None:
        if shadow := self._shadow(owner):
            shadow.follow(_in_bytes(owner, area))

    def settle(self, owner: ComObject) -> None:
        """What Direct3D has drawn is not the game's writing."""
        if isinstance(owner, Surface) and owner.state.changes_drawn_on != self._drawn_on.get(
            owner, 0
        ):
            lib.take_back(owner.state)
            self._drawn_on[owner] = owner.state.changes_drawn_on
            self.follow(owner)

    def track(self, surface: Surface) -> None:
        """Until the next epoch, compiled code can record blits of it alone."""
        track, shadow = surface.state.track, self._shadow(surface)
        track.number, track.epoch = self._journal.number(surface), lib.reel.epoch
        track.shadow = shadow.in_pixels(surface) if shadow else (ffi.NULL, 0, 0, 0, 0)

    def aim(self, target: Surface) -> None:
        """Direct3D may draw on it from now on."""
        self._drawn_on.setdefault(target, 0)

    def store_targets(self) -> None:
        for target in self._targets_at_home():
            self.store(target)

    def settle_targets(self) -> None:
        for target in self._targets_at_home():
            self.settle(target)

    def store_textures(self) -> None:
        """Direct3D sees a managed one change only at Unlock."""
        for one in list(self._journal.objects):
            if (
                isinstance(one, Surface)
                and one.caps & DDSCAPS.TEXTURE
                and not one.desc.ddsCaps.dwCaps2 & CARD.MANAGED
            ):
                self.store(one)

    def _targets_at_home(self) -> list[Surface]:
        return [one for one in self._drawn_on if not (one.destroyed or one.state.sheet.lent)]

    def _shadow(self, owner: ComObject) -> Shadow | None:
        return None if owner.destroyed else self._shadows.get(getattr(owner, "storage", owner))


def _in_bytes(owner: ComObject, area: Area | None) -> Area | None:
    return in_bytes(owner, area) if area and isinstance(owner, Surface) else None
