"""This module allocates a surface with its back buffers, mipmap levels or cube faces.

Together they are the members of a complex surface. All live exactly as long as the first member,
which is the root.
"""

from cython import NULL, bint, int, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, SurfaceRequest, SurfaceState
from cython.cimports.freedirect.ddraw.creation.lifetime import new_surface
from cython.cimports.libc.stdlib import free


def allocate_members(request: ptr[SurfaceRequest]) -> ptr[SurfaceState]:
    """Return the root, or null if memory runs out."""
    # Each face of a cube map is one bit. Any other surface has the single face 0.
    faces: DWORD = request.caps2 & c.ADAPTER_CUBE_FACE_CAPS
    caps2: DWORD = request.caps2 & ~faces
    root = new_surface(request, request.caps, caps2 | faces & -faces, 0)
    if root and not _add_members(root, request, caps2, faces):
        free_members(root)
        return NULL
    return root


def free_members(root: ptr[SurfaceState]) -> void:
    while root:
        following = root.next_member
        free(root.initial_memory.block)
        free(root)
        root = following


def _add_members(
    root: ptr[SurfaceState], request: ptr[SurfaceRequest], caps2: DWORD, faces: DWORD
) -> bint:
    last = _add_mip_levels(root, root, request)
    faces &= faces - 1  # clears the lowest bit
    while last and faces:
        face = _append(root, last, new_surface(request, request.caps, caps2 | faces & -faces, 0))
        if not face:
            return False
        face.next_face, root.next_face = root.next_face, face
        last = _add_mip_levels(root, face, request)
        faces &= faces - 1
    front_caps: DWORD = c.DDSCAPS_PRIMARYSURFACE | c.DDSCAPS_VISIBLE | c.DDSCAPS_FRONTBUFFER
    for index in range(request.back_buffers if last else 0):
        caps: DWORD = request.caps & ~front_caps | (0 if index else c.DDSCAPS_BACKBUFFER)
        last = _append(root, last, new_surface(request, caps, request.caps2, 0))
        if not last:
            return False
    if last and request.back_buffers:
        _link_flip_chain(root, request.back_buffers)
    return last != NULL


def _add_mip_levels(
    root: ptr[SurfaceState], larger: ptr[SurfaceState], request: ptr[SurfaceRequest]
) -> ptr[SurfaceState]:
    """Add the levels below a top level. Return the smallest, or null if memory runs out."""
    caps2: DWORD = larger.desc.ddsCaps.dwCaps2 | c.DDSCAPS2_MIPMAPSUBLEVEL
    for level in range(1, request.mip_levels):
        smaller = _append(root, larger, new_surface(request, request.caps, caps2, level))
        if not smaller:
            return NULL
        larger.implicit_level = larger.next_mip_level = smaller
        larger = smaller
    return larger


def _append(
    root: ptr[SurfaceState], last: ptr[SurfaceState], member: ptr[SurfaceState]
) -> ptr[SurfaceState]:
    last.next_member = member
    if member:
        member.root = root
    return member


def _link_flip_chain(root: ptr[SurfaceState], back_buffers: int) -> void:
    root.desc.dwFlags |= c.DDSD_BACKBUFFERCOUNT
    root.desc.dwBackBufferCount = back_buffers
    member = root
    while member:
        member.next_in_flip_chain = member.next_member if member.next_member else root
        member = member.next_member
