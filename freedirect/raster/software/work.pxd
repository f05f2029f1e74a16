# What the renderer's steps hand to each other.
from table cimport BYTE, DWORD, RASTER_LARGEST, RASTER_STAGES, RECT, WORD, Image, Plane, Recipe, Vertex

cdef enum:
    BAND = 32  # rows
    BANDS = RASTER_LARGEST // BAND
    COMMANDS = 2048  # in a job
    PLANS = 512
    BATCH = 256  # fragments, so few that their arrays stay in the first cache
    ROOM = BATCH + 16  # loops run on to the end of a vector
    BLOCK = 8  # the pixels that a span's loops take at a time
    VISIBLE = RASTER_LARGEST // 2 + 256  # more than the parts that one span can fall into
    SPARE_CHANNELS = 128  # more than the longest recipe needs
    ONE_REPEAT = 1 << 24  # of a texture, in a fragment's coordinates

cdef enum:
    BLUE, GREEN, RED, ALPHA

cdef struct Target:
    Image colour
    bint swapped  # blue and red, which `colour` then has the usual way round
    int green_bits  # if it is 565, 1555 or 4444; otherwise 0
    DWORD palette[256]
    DWORD palette_colours[256]
    Plane depth
    DWORD depth_mask
    int depth_spare  # the bits by which a depth is short of 32
    bint has_stencil

# A recipe, and the work that it turns out to need.
cdef struct Plan:
    Recipe recipe
    int channels  # 3 if nothing depends on alpha
    bint reads_diffuse, reads_specular, reads_factor
    bint reads_texture[RASTER_STAGES]
    bint chooses_level[RASTER_STAGES]  # or filter
    int level_bias[RASTER_STAGES]  # in 256ths
    bint paints, blends, dithers
    bint discards  # by the colour key or the alpha test
    bint stencils, tests_early, tests_late

cdef struct Triangle:
    int x[3]  # in sixteenths of a pixel
    int y[3]
    Vertex vertices[3]  # from the top down

cdef struct Fill:
    Plane *plane
    DWORD value, mask

cdef struct Command:
    Plan *plan  # null for a fill
    RECT area
    Triangle triangle
    Fill fill

cdef struct Job:
    Target *target
    int command_count, plan_count
    int first_band, end_band
    int effort  # roughly, in pixels
    int lengths[BANDS]
    WORD bands[BANDS][COMMANDS]
    Command commands[COMMANDS]
    Plan plans[PLANS]

# A value that is linear on the screen. `at` is for the origin of the triangle's shape.
cdef struct Slope:
    double at, across, down

cdef struct Shape:
    int x, y
    Slope second, third  # the weights of those vertices

cdef struct Span:
    int x, y, count
    DWORD z, z_step  # a depth, with a fraction in its spare bits

# How much depth grows from a block's first pixel to each, and the halves of that.
cdef struct Ramp:
    DWORD whole[BLOCK]
    WORD high[BLOCK]
    WORD low[BLOCK]

# Fragments that read a texture in the same way, up to `end`.
cdef struct Stretch:
    int end, level
    bint smooth, between_levels

cdef struct Reading:
    DWORD coordinates[2][ROOM]
    DWORD next_level_shares[ROOM]  # of 256, in both halves
    Stretch stretches[BATCH]

# Fragments of one plan, in an array for each of their numbers.
cdef struct Batch:
    short places[2][ROOM]  # from the shape's origin, if its mapping is linear
    WORD weights[2][ROOM]  # of the second and third vertices, with 15 bits of fraction
    WORD colours[8][ROOM]  # diffuse, then specular
    WORD thresholds[ROOM]  # for dithering, of 16
    float fog_depths[ROOM]
    short kept[ROOM]  # all bits or none
    Reading readings[RASTER_STAGES]
    Span spans[BATCH]
    int stretch_counts[RASTER_STAGES]
    int count, span_count

# A batch's values of each channel, from 0 to 255. Colours may share them, so they never change.
cdef struct Colour:
    WORD *channels[4]

# Along one axis: the offsets of the texels on either side, and the second one's share.
cdef struct Neighbours:
    DWORD low[ROOM]
    DWORD high[ROOM]
    DWORD shares[ROOM]

# A thread's own memory. The arrays come first, to be aligned.
cdef struct Bench:
    WORD spare[SPARE_CHANNELS * BATCH]
    WORD zeros[BATCH]
    WORD full[BATCH]
    Neighbours neighbours[2]
    DWORD corners[4][ROOM]
    DWORD texels[3][ROOM]
    DWORD old_pixels[ROOM]
    DWORD new_pixels[ROOM]
    DWORD decoded[ROOM]
    DWORD copied_depths[32]
    Ramp ramp
    Batch batch
    Span rows[BAND]  # what the triangle covers
    Span visible[VISIBLE]
    WORD lefts[BAND]  # around the batch's fragments in each row
    WORD rights[BAND]
    int row_count, visible_count, spare_used
    Target *target
    Plan *plan
    int progress


cdef inline int padded(int count, int block) noexcept nogil:
    """The compiler sees that a loop of this length needs no ending for single pixels."""
    return (count + block - 1) & -block


cdef inline void empty(Batch *batch) noexcept nogil:
    batch.count = batch.span_count = batch.stretch_counts[0] = batch.stretch_counts[1] = 0


cdef inline WORD *new_channel(Bench *bench) noexcept nogil:
    """It lasts as long as the batch. Loops that work in place would not use vectors."""
    cdef WORD *channel = &bench.spare[bench.spare_used]
    bench.spare_used += padded(bench.batch.count, 16)
    return channel


cdef inline BYTE *pixel_at(Plane *plane, int x, int y) noexcept nogil:
    return plane.pixels + y * plane.pitch + x * plane.depth
