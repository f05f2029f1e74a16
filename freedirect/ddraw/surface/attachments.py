"""This module implements attached surfaces and flipping."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDFLIP, DDSCAPS, DDSCAPS2
from freedirect.api.ddraw.versions import rules
from freedirect.com.objects import object_of
from freedirect.ddraw.device.display import display
from freedirect.ddraw.device.enumeration import enumerate_surfaces
from freedirect.desktop.timing import clock
from freedirect.desktop.window.windows import rect_to_tuple
from freedirect.settings import settings
from freedirect.state.desktop import FRAME_END

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.api.model import Interface
    from freedirect.ddraw.surface.surface import Surface

_CHAIN_CAPS = DDSCAPS.FLIP | DDSCAPS.FRONTBUFFER | DDSCAPS.BACKBUFFER


class Attachments:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self.root = surface  # the root of the complex surface that this surface belongs to
        self.complex_members = [surface]  # in the root: all surfaces that were created with it
        self.flip_chain = [surface]  # front buffer first; all members share this list
        # From AddAttachedSurface, each with the interface that holds its reference.
        self._added: dict[Surface, Interface] = {}
        self._parents: set[Attachments] = set()  # the surfaces to which this surface was added

    @property
    def is_sublevel(self) -> bool:
        return bool(self._surface.desc.ddsCaps.dwCaps2 & DDSCAPS2.MIPMAPSUBLEVEL)

    def close(self) -> None:
        for surface in list(self._added):
            self._detach(surface)
        self._leave_flip_chain()
        for parent in self._parents:
            parent.link_depth_and_mipmap()
        for member in self.complex_members:
            member.destroy()

    def link_depth_and_mipmap(self) -> None:
        """Point the struct at the added surfaces, the depth buffer and the next mipmap level."""
        this = self._surface
        added = [other for other in self._added if not other.destroyed]
        this.state.added = self._added_array = ffi.new(
            "SurfaceState *[]", [one.state for one in added]
        )
        this.state.added_count = len(added)
        this.state.depth_buffer, this.state.next_mip_level = ffi.NULL, this.state.implicit_level
        for other in added:
            if other.caps & DDSCAPS.ZBUFFER:
                this.state.depth_buffer = other.state
            elif other.caps & this.caps & DDSCAPS.MIPMAP and other.size != this.size:
                this.state.next_mip_level = other.state

    def enum_attached_surfaces(
        self, context: int, callback: Callable[..., int], interface: Interface
    ) -> None:
        enumerate_surfaces(self.attached(), callback, context, interface)

    def add_attached_surface(self, other: Surface, interface: Interface) -> None:
        this = self._surface
        if self._added.get(other, interface) is not interface or other is this:
            raise DDERR.CANNOTATTACHSURFACE
        if other in self.attached() or this in other.attachments.attached():
            raise DDERR.SURFACEALREADYATTACHED
        if not (
            self._accepts_depth_buffer(other)
            or (
                rules(interface).attaches_chains
                and (self._accepts_mip_level(other) or self._add_to_flip_chain(other))
            )
        ):
            raise DDERR.CANNOTATTACHSURFACE
        self._added[other] = interface
        other.add_ref(interface)
        other.attachments._parents.add(self)
        self.link_depth_and_mipmap()

    def delete_attached_surface(
        self, flags: int, other: Surface | None, interface: Interface
    ) -> None:
        """Detach `other` or, if it is None, every surface that the game has added."""
        if flags:
            raise DDERR.INVALIDPARAMS
        if other and other not in self._added and other in self.attached():
            raise DDERR.CANNOTDETACHSURFACE
        if other and self._added.get(other) is not interface:
            raise DDERR.SURFACENOTATTACHED
        for surface in [other] if other else list(self._added):
            self._detach(surface)

    def flip(self, target: Surface | None, flags: int) -> None:
        """Move each buffer's memory one place towards the front. The surfaces keep their roles."""
        this = self._surface
        if (
            len(self.flip_chain) < 2
            or self.flip_chain[0] is not this
            or (target and target not in self.flip_chain[1:])
        ):
            raise DDERR.NOTFLIPPABLE
        if this.state.is_visible_primary:
            lib.signal_frame_end(FRAME_END.FLIP)
        uses_vsync = settings.enable_vsync and not flags & DDFLIP.NOVSYNC
        if uses_vsync and (this.state.is_visible_primary or this.state.overlay_visible):
            self._await_last_flip(flags)
        this.require_not_lost()
        if this.caps & DDSCAPS.PRIMARYSURFACE and display.exclusive_owner is not this.directdraw:
            raise DDERR.NOEXCLUSIVEMODE
        buffers = [this, target] if target else self.flip_chain
        if any(surface.busy for surface in buffers):
            raise DDERR.SURFACEBUSY
        shapes = {
            (buffer.size, buffer.format, rect_to_tuple(buffer.state.bounds)) for buffer in buffers
        }
        if len(shapes) > 1:
            raise DDERR.NOTFLIPPABLE  # SetSurfaceDesc has changed one of the buffers
        storages = [surface.storage for surface in buffers]
        for surface in buffers:
            lib.resolve_surface(surface.state)
            this.state.pointer_exposed |= surface.state.pointer_exposed
        lib.track_flip(this.state, buffers[1].state)
        for surface, storage in zip(buffers, [*storages[1:], storages[0]], strict=True):
            surface.set_storage(storage)
            surface.state.pointer_exposed = this.state.pointer_exposed
        # Any of the buffers may be a visible primary, and the screen must follow its new memory.
        if any(surface.state.is_visible_primary for surface in buffers):
            display.update_primary_memory()
            lib.note_screen_flipped(uses_vsync and settings.speed <= 1)
        if any(surface.state.overlay_visible for surface in buffers):
            display.update_overlays()

    def _await_last_flip(self, flags: int) -> None:
        """Wait for the previous flip, which returned at once but lasts until a vertical blank."""
        lib.sleep_until(self._surface.state.flip_done_at)
        interval = min(max(flags >> 24, 1), 4)  # DDFLIP_INTERVAL2 to 4, in vertical blanks
        done_at = clock.next_blank() + (interval - 1) * clock.PERIOD
        for surface in self.flip_chain:
            surface.state.flip_done_at = done_at

    def attached(self) -> list[Surface]:
        found: list[Surface] = []
        while state := lib.attached_surface_at(self._surface.state, len(found)):
            found.append(object_of(state))
        return found

    def _accepts_depth_buffer(self, other: Surface) -> bool:
        has_depth = any(
            surface.caps & DDSCAPS.ZBUFFER for surface in (self._surface, *self.attached())
        )
        return (
            bool(other.caps & DDSCAPS.ZBUFFER)
            and other.size == self._surface.size
            and not has_depth
        )

    def _accepts_mip_level(self, other: Surface) -> bool:
        this = self._surface
        half = max(this.size[0] // 2, 1), max(this.size[1] // 2, 1)
        are_mip_levels = (
            this.caps & other.caps & DDSCAPS.MIPMAP and not other.caps & DDSCAPS.COMPLEX
        )
        return (
            bool(are_mip_levels)
            and (other.size, other.format) == (half, this.format)
            and not self.attached()
        )

    def _add_to_flip_chain(self, other: Surface) -> bool:
        """Add `other` to the flip chain if it is suitable. Games did this before DirectX 7."""
        this = self._surface
        unsuitable = (this.caps | other.caps) & (
            DDSCAPS.TEXTURE | DDSCAPS.ZBUFFER | DDSCAPS.COMPLEX
        )
        matches = (other.size, other.format) == (this.size, this.format)
        if unsuitable or not matches or len(other.attachments.flip_chain) > 1:
            return False
        becomes_front = other.caps & DDSCAPS.PRIMARYSURFACE or (
            len(self.flip_chain) == 1
            and not this.caps & (DDSCAPS.PRIMARYSURFACE | DDSCAPS.FRONTBUFFER)
        )
        self.flip_chain.insert(0 if becomes_front else self.flip_chain.index(this) + 1, other)
        other.attachments.flip_chain = self.flip_chain
        _link(self.flip_chain)
        _assign_buffer_caps(self.flip_chain)
        return True

    def _leave_flip_chain(self) -> None:
        others, self.flip_chain = self.flip_chain, [self._surface]
        others.remove(self._surface)
        _link(others)
        _link(self.flip_chain)
        if others and not self._surface.caps & DDSCAPS.COMPLEX:
            _assign_buffer_caps(others)
            _assign_buffer_caps(self.flip_chain)

    def _detach(self, other: Surface) -> None:
        interface = self._added.pop(other)
        if other in self.flip_chain:
            other.attachments._leave_flip_chain()
        other.attachments._parents.discard(self)
        self.link_depth_and_mipmap()
        other.release(interface)


def _link(flip_chain: list[Surface]) -> None:
    for surface, following in zip(flip_chain, [*flip_chain[1:], *flip_chain[:1]], strict=True):
        surface.state.next_in_flip_chain = ffi.NULL if following is surface else following.state


def _assign_buffer_caps(flip_chain: list[Surface]) -> None:
    displayable = any(surface.state.displayable for surface in flip_chain)
    for index, surface in enumerate(flip_chain):
        role = {0: DDSCAPS.FRONTBUFFER, 1: DDSCAPS.BACKBUFFER}.get(index, 0)
        surface.desc.ddsCaps.dwCaps = surface.caps & ~_CHAIN_CAPS | (
            DDSCAPS.FLIP | role if len(flip_chain) > 1 else 0
        )
        surface.state.displayable = displayable
