from c_api cimport DWORD, RECT, PipelineState, RenderTarget, Texture, Vertex

# The two threads wake each other through these functions. A signal stays set until it is received.
cdef struct Signals:
    void (*signal_work)() noexcept nogil
    bint (*wait_for_work)() noexcept nogil  # returns false to stop the OpenGL thread
    void (*signal_done)() noexcept nogil
    bint (*wait_for_done)() noexcept nogil  # returns false if the OpenGL thread is dead

cdef enum Opcode:
    BIND_TARGETS, RESOLVE, RELEASE_TARGET, HIGH_RES_FRAME, FILL, DRAW, INVALIDATE_TEXTURE

# A command is one recorded call. Only the members that its opcode needs are set.
cdef struct Command:
    Opcode opcode
    RenderTarget *target
    RenderTarget *depth
    Texture *texture
    RECT rect
    DWORD value, mask
    PipelineState state
    Vertex *vertices
    int triangles

cdef enum:
    MAX_COMMANDS = 128
    MAX_TRIANGLES = 2048

cdef struct CommandBuffer:
    int command_count, triangle_count
    Command commands[MAX_COMMANDS]
    Vertex vertices[3 * MAX_TRIANGLES]
