# This file declares the constants and functions of OpenGL 3.0 that the renderer uses.
from c_api cimport BYTE, DWORD

cdef enum:
    GL_ARRAY_BUFFER = 0x8892
    GL_BGRA = 0x80e1
    GL_BLEND = 0xbe2
    GL_CLAMP_TO_BORDER = 0x812d
    GL_CLAMP_TO_EDGE = 0x812f
    GL_COLOR_ATTACHMENT0 = 0x8ce0
    GL_COLOR_BUFFER_BIT = 0x4000
    GL_DECR = 0x1e03
    GL_DECR_WRAP = 0x8508
    GL_DEPTH24_STENCIL8 = 0x88f0
    GL_DEPTH_ATTACHMENT = 0x8d00
    GL_DEPTH_BUFFER_BIT = 0x100
    GL_DEPTH_COMPONENT = 0x1902
    GL_DEPTH_COMPONENT16 = 0x81a5
    GL_DEPTH_COMPONENT32F = 0x8cac
    GL_DEPTH_STENCIL = 0x84f9
    GL_DEPTH_STENCIL_ATTACHMENT = 0x821a
    GL_DEPTH_TEST = 0xb71
    GL_DITHER = 0xbd0
    GL_FLOAT = 0x1406
    GL_FRAGMENT_SHADER = 0x8b30
    GL_FRAMEBUFFER = 0x8d40
    GL_FRAMEBUFFER_COMPLETE = 0x8cd5
    GL_INCR = 0x1e02
    GL_INCR_WRAP = 0x8507
    GL_INVERT = 0x150a
    GL_KEEP = 0x1e00
    GL_LINK_STATUS = 0x8b82
    GL_MAX_TEXTURE_SIZE = 0xd33
    GL_MAX_VIEWPORT_DIMS = 0xd3a
    GL_MIRRORED_REPEAT = 0x8370
    GL_NEAREST = 0x2600
    GL_NEAREST_MIPMAP_NEAREST = 0x2700
    GL_NEAREST_MIPMAP_LINEAR = 0x2702
    GL_NEVER = 0x200
    GL_NONE = 0x0
    GL_PACK_ROW_LENGTH = 0xd02
    GL_RENDERER = 0x1f01
    GL_REPEAT = 0x2901
    GL_REPLACE = 0x1e01
    GL_RGBA8 = 0x8058
    GL_SCISSOR_TEST = 0xc11
    GL_SRC_COLOR = 0x300
    GL_STENCIL_BUFFER_BIT = 0x400
    GL_STENCIL_TEST = 0xb90
    GL_STREAM_DRAW = 0x88e0
    GL_TEXTURE0 = 0x84c0
    GL_TEXTURE_2D = 0xde1
    GL_TEXTURE_BASE_LEVEL = 0x813c
    GL_TEXTURE_BORDER_COLOR = 0x1004
    GL_TEXTURE_MAG_FILTER = 0x2800
    GL_TEXTURE_MAX_LEVEL = 0x813d
    GL_TEXTURE_MIN_FILTER = 0x2801
    GL_TEXTURE_WRAP_S = 0x2802
    GL_TEXTURE_WRAP_T = 0x2803
    GL_TRIANGLES = 0x4
    GL_UNPACK_ROW_LENGTH = 0xcf2
    GL_UNSIGNED_BYTE = 0x1401
    GL_UNSIGNED_INT = 0x1405
    GL_UNSIGNED_INT_24_8 = 0x84fa
    GL_UNSIGNED_INT_8_8_8_8_REV = 0x8367
    GL_VERSION = 0x1f02
    GL_VERTEX_SHADER = 0x8b31
    GL_ZERO = 0x0

# The members are in the order of `_NAMES` in functions.py.
cdef struct Functions:
    void (__stdcall *ActiveTexture)(DWORD unit) noexcept nogil
    void (__stdcall *AttachShader)(DWORD program, DWORD shader) noexcept nogil
    void (__stdcall *BindAttribLocation)(DWORD program, DWORD index, const char *name) noexcept nogil
    void (__stdcall *BindBuffer)(DWORD target, DWORD buffer) noexcept nogil
    void (__stdcall *BindFramebuffer)(DWORD target, DWORD framebuffer) noexcept nogil
    void (__stdcall *BindTexture)(DWORD target, DWORD texture) noexcept nogil
    void (__stdcall *BindVertexArray)(DWORD array) noexcept nogil
    void (__stdcall *BlendFunc)(DWORD source, DWORD target) noexcept nogil
    void (__stdcall *BufferData)(DWORD target, Py_ssize_t size, const void *data, DWORD usage) noexcept nogil
    DWORD (__stdcall *CheckFramebufferStatus)(DWORD target) noexcept nogil
    void (__stdcall *Clear)(DWORD buffers) noexcept nogil
    void (__stdcall *ClearColor)(float red, float green, float blue, float alpha) noexcept nogil
    void (__stdcall *ClearDepth)(double depth) noexcept nogil
    void (__stdcall *ClearStencil)(int value) noexcept nogil
    void (__stdcall *ColorMask)(BYTE red, BYTE green, BYTE blue, BYTE alpha) noexcept nogil
    void (__stdcall *CompileShader)(DWORD shader) noexcept nogil
    DWORD (__stdcall *CreateProgram)() noexcept nogil
    DWORD (__stdcall *CreateShader)(DWORD shader_type) noexcept nogil
    void (__stdcall *DeleteFramebuffers)(int count, const DWORD *names) noexcept nogil
    void (__stdcall *DeleteProgram)(DWORD program) noexcept nogil
    void (__stdcall *DeleteShader)(DWORD shader) noexcept nogil
    void (__stdcall *DeleteTextures)(int count, const DWORD *names) noexcept nogil
    void (__stdcall *DepthFunc)(DWORD test) noexcept nogil
    void (__stdcall *DepthMask)(BYTE on) noexcept nogil
    void (__stdcall *Disable)(DWORD capability) noexcept nogil
    void (__stdcall *DrawArrays)(DWORD mode, int first, int count) noexcept nogil
    void (__stdcall *DrawBuffer)(DWORD buffer) noexcept nogil
    void (__stdcall *Enable)(DWORD capability) noexcept nogil
    void (__stdcall *EnableVertexAttribArray)(DWORD index) noexcept nogil
    void (__stdcall *FramebufferTexture2D)(DWORD target, DWORD attachment, DWORD texture_target, DWORD texture, int level) noexcept nogil
    void (__stdcall *GenBuffers)(int count, DWORD *names) noexcept nogil
    void (__stdcall *GenFramebuffers)(int count, DWORD *names) noexcept nogil
    void (__stdcall *GenTextures)(int count, DWORD *names) noexcept nogil
    void (__stdcall *GenVertexArrays)(int count, DWORD *names) noexcept nogil
    DWORD (__stdcall *GetError)() noexcept nogil
    void (__stdcall *GetIntegerv)(DWORD parameter, int *values) noexcept nogil
    void (__stdcall *GetProgramiv)(DWORD program, DWORD parameter, int *value) noexcept nogil
    const char *(__stdcall *GetString)(DWORD parameter) noexcept nogil
    int (__stdcall *GetUniformLocation)(DWORD program, const char *name) noexcept nogil
    void (__stdcall *LinkProgram)(DWORD program) noexcept nogil
    void (__stdcall *PixelStorei)(DWORD parameter, int value) noexcept nogil
    void (__stdcall *ReadBuffer)(DWORD buffer) noexcept nogil
    void (__stdcall *ReadPixels)(int x, int y, int width, int height, DWORD format, DWORD data_type, void *pixels) noexcept nogil
    void (__stdcall *Scissor)(int x, int y, int width, int height) noexcept nogil
    void (__stdcall *ShaderSource)(DWORD shader, int count, const char **strings, const int *lengths) noexcept nogil
    void (__stdcall *StencilFunc)(DWORD test, int reference, DWORD mask) noexcept nogil
    void (__stdcall *StencilMask)(DWORD mask) noexcept nogil
    void (__stdcall *StencilOp)(DWORD on_fail, DWORD on_depth_fail, DWORD on_pass) noexcept nogil
    void (__stdcall *TexImage2D)(DWORD target, int level, int internal_format, int width, int height, int border, DWORD format, DWORD data_type, const void *pixels) noexcept nogil
    void (__stdcall *TexParameterfv)(DWORD target, DWORD parameter, const float *values) noexcept nogil
    void (__stdcall *TexParameteri)(DWORD target, DWORD parameter, int value) noexcept nogil
    void (__stdcall *TexSubImage2D)(DWORD target, int level, int x, int y, int width, int height, DWORD format, DWORD data_type, const void *pixels) noexcept nogil
    void (__stdcall *Uniform1i)(int location, int value) noexcept nogil
    void (__stdcall *Uniform4fv)(int location, int count, const float *values) noexcept nogil
    void (__stdcall *UseProgram)(DWORD program) noexcept nogil
    void (__stdcall *VertexAttribPointer)(DWORD index, int size, DWORD data_type, BYTE normalized, int stride, size_t offset) noexcept nogil
    void (__stdcall *Viewport)(int x, int y, int width, int height) noexcept nogil

cdef Functions gl


cdef inline void unpack_colour(float *channels, DWORD argb) noexcept nogil:
    channels[0] = (argb >> 16 & 255) / 255.0
    channels[1] = (argb >> 8 & 255) / 255.0
    channels[2] = (argb & 255) / 255.0
    channels[3] = (argb >> 24) / 255.0
