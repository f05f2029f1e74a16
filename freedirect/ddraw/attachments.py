"""The part of a surface that joins it to others: attachments, and flipping."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDFLIP, DDGFS, DDSCAPS, DDSCAPS2
from freedirect.api.ddraw.versions import rules
from freedirect.api.desktop import BEAT
from freedirect.ddraw.display import display
from freedirect.ddraw.enumeration import report_surfaces
from freedirect.desktop import clock
from freedirect.desktop.windows import corners
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.ddraw.surface import Surface

_CHAIN_CAPS = DDSCAPS.FLIP | DDSCAPS.FRONTBUFFER | DDSCAPS.BACKBUFFER


class Attachments:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self.root = surface  # the surface that this one was created with
        self.family = [surface]  # at the root: all that were created with it
        self.implicit: list[Surface] = []  # the next mipmap level, and the other faces of a cube
        self.ring = [surface]  # the flip chain from its front; all its members share this list
        self._added: dict[Surface, Interface] = {}  # each holds a reference through that interface
        self._holders: set[Attachments] = set()  # those that this one was added to
        self._flip_done = 0

    @property
    def is_sublevel(self) -> bool:
        return bool(self._surface.desc.ddsCaps.dwCaps2 & DDSCAPS2.MIPMAPSUBLEVEL)

    def close(self) -> None:
        for surface in list(self._added):
            self._detach(surface)
        self._leave_ring()
        for holder in self._holders:
            holder.link()
        for member in self.family:
            member.destroy()

    def link(self) -> None:
        """Tell compiled code of the depth buffer and the next mipmap level."""
        own = self._surface
        own.state.depth = own.state.smaller = ffi.NULL
        for other in (*self.implicit, *self._added):
            if other.destroyed:
                continue
            if other.caps & DDSCAPS.ZBUFFER:
                own.state.depth = other.state
            elif other.caps & own.caps & DDSCAPS.MIPMAP and other.size != own.size:
                own.state.smaller = other.state

    def get_attached_surface(self, wanted: CData) -> Surface:
        self._surface.require_memory()
        caps, caps2 = wanted.dwCaps, getattr(wanted, "dwCaps2", 0)
        for surface in self._attached():
            if surface.caps & caps == caps and surface.desc.ddsCaps.dwCaps2 & caps2 == caps2:
                return surface
        raise DDERR.NOTFOUND

    def enum_attached_surfaces(
        self, context: int, callback: Callable[..., int], through: Interface
    ) -> None:
        report_surfaces(self._attached(), callback, context, through)

    def add_attached_surface(self, other: Surface, through: Interface) -> None:
        own = self._surface
        if self._added.get(other, through) is not through or other is own:
            raise DDERR.CANNOTATTACHSURFACE
        if other in self._attached() or own in other.attachments._attached():
            raise DDERR.SURFACEALREADYATTACHED
        if not (
            self._takes_as_depth(other)
            or (
                rules(through).attaches_anything
                and (self._takes_as_level(other) or self._join_ring(other))
            )
        ):
            raise DDERR.CANNOTATTACHSURFACE
        self._added[other] = through
        other.add_ref(through)
        other.attachments._holders.add(self)
        self.link()

    def delete_attached_surface(
        self, flags: int, other: Surface | None, through: Interface
    ) -> None:
        """With no surface named, all that were added go."""
        if flags:
            raise DDERR.INVALIDPARAMS
        if other and other not in self._added and other in self._attached():
            raise DDERR.CANNOTDETACHSURFACE
        if other and self._added.get(other) is not through:
            raise DDERR.SURFACENOTATTACHED
        for surface in [other] if other else list(self._added):
            self._detach(surface)

    def flip(self, target: Surface | None, flags: int) -> None:
        """The surfaces stay who they are, and their memory moves one place towards the front."""
        own = self._surface
        if (
            len(self.ring) < 2
            or self.ring[0] is not own
            or (target and target not in self.ring[1:])
        ):
            raise DDERR.NOTFLIPPABLE
        if own.state.visible:
            lib.frame_ends(BEAT.FLIP)
        waits = settings.enable_vsync and not flags & DDFLIP.NOVSYNC
        if waits and (own.state.visible or own.state.overlaid):
            self._await_last_flip(flags)
        own.require_memory()
        if own.caps & DDSCAPS.PRIMARYSURFACE and display.exclusive is not own.device:
            raise DDERR.NOEXCLUSIVEMODE
        moving = [own, target] if target else self.ring
        if any(surface.busy for surface in moving):
            raise DDERR.SURFACEBUSY
        if len({(one.size, one.format, corners(one.state.reach)) for one in moving}) > 1:
            raise DDERR.NOTFLIPPABLE  # SetSurfaceDesc has changed one
        storages = [surface.storage for surface in moving]
        for surface in moving:
            lib.take_back(surface.state)
            own.state.exposed |= surface.state.exposed
        lib.note_flip(own.state, moving[1].state)
        for surface, storage in zip(moving, [*storages[1:], storages[0]], strict=True):
            surface.take(storage)
            surface.state.exposed = own.state.exposed
        # Not only the front may be showing, and the presenter must not keep memory that has moved.
        if any(surface.state.visible for surface in moving):
            display.update_picture()
            lib.frame_flipped(waits and settings.speed <= 1)
        if any(surface.state.overlaid for surface in moving):
            display.update_overlays()

    def get_flip_status(self, flags: int) -> None:
        if flags not in (DDGFS.CANFLIP, DDGFS.ISFLIPDONE):
            raise DDERR.INVALIDPARAMS
        self._surface.require_memory()
        if clock.now() < self.ring[0].attachments._flip_done:
            raise DDERR.WASSTILLDRAWING

    def _await_last_flip(self, flags: int) -> None:
        """A flip returns at once, but takes until the next vertical blank: the next one waits."""
        lib.sleep_until(self._flip_done)
        interval = min(max(flags >> 24, 1), 4)
        self._flip_done = clock.next_blank() + (interval - 1) * clock.PERIOD

    def _attached(self) -> list[Surface]:
        ring = self.ring
        behind = [ring[(ring.index(self._surface) + 1) % len(ring)]] if len(ring) > 1 else []
        added = [other for other in self._added if other not in ring and not other.destroyed]
        return [*behind, *self.implicit, *added]

    def _takes_as_depth(self, other: Surface) -> bool:
        has_depth = any(one.caps & DDSCAPS.ZBUFFER for one in (self._surface, *self._attached()))
        return (
            bool(other.caps & DDSCAPS.ZBUFFER)
            and other.size == self._surface.size
            and not has_depth
        )

    def _takes_as_level(self, other: Surface) -> bool:
        own = self._surface
        half = max(own.size[0] // 2, 1), max(own.size[1] // 2, 1)
        levels = own.caps & other.caps & DDSCAPS.MIPMAP and not other.caps & DDSCAPS.COMPLEX
        return (
            bool(levels)
            and (other.size, other.format) == (half, own.format)
            and not self._attached()
        )

    def _join_ring(self, other: Surface) -> bool:
        """Before DirectX 7, games made flip chains by hand."""
        own = self._surface
        unfit = (own.caps | other.caps) & (DDSCAPS.TEXTURE | DDSCAPS.ZBUFFER | DDSCAPS.COMPLEX)
        alike = (other.size, other.format) == (own.size, own.format)
        if unfit or not alike or len(other.attachments.ring) > 1:
            return False
        leads = other.caps & DDSCAPS.PRIMARYSURFACE or (
            len(self.ring) == 1 and not own.caps & (DDSCAPS.PRIMARYSURFACE | DDSCAPS.FRONTBUFFER)
        )
        self.ring.insert(0 if leads else self.ring.index(own) + 1, other)
        other.attachments.ring = self.ring
        _name_buffers(self.ring)
        return True

    def _leave_ring(self) -> None:
        others, self.ring = self.ring, [self._surface]
        others.remove(self._surface)
        if others and not self._surface.caps & DDSCAPS.COMPLEX:
            _name_buffers(others)
            _name_buffers(self.ring)

    def _detach(self, other: Surface) -> None:
        through = self._added.pop(other)
        if other in self.ring:
            other.attachments._leave_ring()
        other.attachments._holders.discard(self)
        self.link()
        other.release(through)


def _name_buffers(ring: list[Surface]) -> None:
    on_screen = any(surface.state.on_screen for surface in ring)
    for place, surface in enumerate(ring):
        role = {0: DDSCAPS.FRONTBUFFER, 1: DDSCAPS.BACKBUFFER}.get(place, 0)
        surface.desc.ddsCaps.dwCaps = surface.caps & ~_CHAIN_CAPS | (
            DDSCAPS.FLIP | role if len(ring) > 1 else 0
        )
        surface.state.on_screen = on_screen
