"""This module allocates a surface with its back buffers, mipmap levels or cube faces.

Together they are the members of a complex surface. All live exactly as long as the first member,
which is the root.
"""

from cython import NULL, bint, cast, int
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, InterfaceHandle, SurfaceRequest, SurfaceState
from cython.cimports.freedirect.com.lifetime import add_child, destroy_object
from cython.cimports.freedirect.ddraw.creation.members import new_surface


def allocate_members(request: ptr[SurfaceRequest]) -> ptr[SurfaceState]:
    """Return the root, or null if memory runs out."""
    # Each face of a cube map is one bit. Any other surface has the single face 0.
    faces: DWORD = request.caps2 & c.ADAPTER_CUBE_FACE_CAPS
    caps2: DWORD = request.caps2 & ~faces
    root = new_surface(request, request.caps, caps2 | faces & -faces, 0, NULL)
    if root and not _add_members(root, request, caps2, faces):
        destroy_object(addr(root.header))
        return NULL
    return root


def _add_members(
    root: ptr[SurfaceState], request: ptr[SurfaceRequest], caps2: DWORD, faces: DWORD
) -> bint:
    if not _add_mip_levels(root, root, request):
        return False
    faces &= faces - 1  # clears the lowest bit
    while faces:
        face = _add_member(root, request, request.caps, caps2 | faces & -faces, 0)
        if not face or not _add_mip_levels(root, face, request):
            return False
        face.next_face, root.next_face = root.next_face, face
        faces &= faces - 1
    return _add_back_buffers(root, request)


def _add_mip_levels(
    root: ptr[SurfaceState], larger: ptr[SurfaceState], request: ptr[SurfaceRequest]
) -> bint:
    caps2: DWORD = larger.desc.ddsCaps.dwCaps2 | c.DDSCAPS2_MIPMAPSUBLEVEL
    for level in range(1, request.mip_levels):
        smaller = _add_member(root, request, request.caps, caps2, level)
        if not smaller:
            return False
        larger.implicit_level = larger.next_mip_level = smaller
        larger = smaller
    return True


def _add_back_buffers(root: ptr[SurfaceState], request: ptr[SurfaceRequest]) -> bint:
    front_caps: DWORD = c.DDSCAPS_PRIMARYSURFACE | c.DDSCAPS_VISIBLE | c.DDSCAPS_FRONTBUFFER
    last = root
    for index in range(request.back_buffers):
        caps: DWORD = request.caps & ~front_caps | (0 if index else c.DDSCAPS_BACKBUFFER)
        buffer = _add_member(root, request, caps, request.caps2, 0)
        if not buffer:
            return False
        last.next_in_flip_chain, buffer.next_in_flip_chain = buffer, root
        last = buffer
    if request.back_buffers:
        root.desc.dwFlags |= c.DDSD_BACKBUFFERCOUNT
        root.desc.dwBackBufferCount = request.back_buffers
    return True


def _add_member(
    root: ptr[SurfaceState], request: ptr[SurfaceRequest], caps: DWORD, caps2: DWORD, level: int
) -> ptr[SurfaceState]:
    member = new_surface(request, caps, caps2, level, NULL)
    if member:
        member.root, member.header.outlives_references = root, True
        cast(ptr[InterfaceHandle], member.header.first_handle).count = 1  # as on Windows
        add_child(addr(root.header), addr(member.header))
    return member
