# This file declares the structs that the steps of the software renderer pass to each other.
from c_api cimport BYTE, DWORD, RASTER_MAX_SIZE, RASTER_STAGES, RECT, WORD, Image, Plane, PipelineState, Vertex

cdef enum:
    BAND_HEIGHT = 32  # rows
    MAX_BANDS = RASTER_MAX_SIZE // BAND_HEIGHT
    MAX_COMMANDS = 2048  # in a job
    MAX_PLANS = 512
    BATCH_SIZE = 256  # fragments; few enough that their arrays stay in the L1 cache
    PADDED_BATCH_SIZE = BATCH_SIZE + 16  # vectorised loops run past the last fragment
    BLOCK_SIZE = 8  # the pixels that a span's loops process at a time
    MAX_VISIBLE_SPANS = RASTER_MAX_SIZE // 2 + 256  # more than the visible pieces of any span
    ROW_MASK_SIZE = RASTER_MAX_SIZE // 32 + 1  # DWORDs; an odd number spreads rows over the cache
    CHANNEL_POOL_SIZE = 128  # more than the most complex pipeline state needs
    ONE_REPEAT = 1 << 24  # one repeat of a texture, in a fragment's fixed-point coordinates

cdef enum:
    BLUE, GREEN, RED, ALPHA

cdef struct TargetInfo:
    Image colour
    bint red_blue_swapped  # the target is BGR, and `colour` describes it as RGB
    int green_bits  # the width of green in 565, 1555 and 4444; otherwise 0
    DWORD palette[256]
    DWORD palette_colours[256]
    Plane depth
    DWORD depth_mask
    int depth_spare_bits  # 32 minus the number of depth bits
    bint has_stencil

# A draw plan is a pipeline state, with flags for the steps that it needs.
cdef struct DrawPlan:
    PipelineState state
    int channel_count  # 3 if nothing depends on alpha
    bint reads_diffuse, reads_specular, reads_factor
    bint reads_texture[RASTER_STAGES]
    bint chooses_level[RASTER_STAGES]  # the mipmap level or the filter varies with the scale
    int lod_bias[RASTER_STAGES]  # in 256ths
    bint writes_colour, blends, dithers
    bint discards  # by the colour key or the alpha test
    bint uses_stencil, tests_early, tests_late  # depth and stencil: before shading, after shading

cdef struct Triangle:
    int x[3]  # in sixteenths of a pixel
    int y[3]
    Vertex vertices[3]  # sorted from top to bottom

cdef struct Fill:
    Plane *plane
    DWORD value, mask

cdef struct Command:
    DrawPlan *plan  # null for a fill
    RECT rect
    Triangle triangle
    Fill fill

# A job is the work that the threads share. Each band of rows lists the commands that touch it.
cdef struct Job:
    TargetInfo *target
    int command_count, plan_count
    int first_band, end_band
    int cost  # estimated work, in pixels
    int band_lengths[MAX_BANDS]
    WORD bands[MAX_BANDS][MAX_COMMANDS]
    Command commands[MAX_COMMANDS]
    DrawPlan plans[MAX_PLANS]

# A gradient is a value that is linear on the screen. `origin` is its value at the setup's (x, y).
cdef struct Gradient:
    double origin, dx, dy

cdef struct TriangleSetup:
    int x, y
    Gradient weight1, weight2  # the barycentric weights of vertices 1 and 2

cdef struct Span:
    int x, y, count
    DWORD z, z_step  # the first pixel's depth and its step, with a fraction in the spare bits

# A run is a part of a span that is interpolated linearly. It starts at the previous run's end.
cdef struct RunEnd:
    double x, y  # from the setup's origin
    double inverse  # of the perspective divisor
    int length
    int skipped  # the pixels before the first fragment
    int count  # of fragments; 0 if this only marks the start of the next run

# A sample holds a stage's texture coordinates at the end of a run, and 1 / their divisor.
cdef struct Sample:
    double u, v, inverse

# A sample run is a range of fragments, up to `end`, with the same mipmap level and filter.
cdef struct SampleRun:
    int end, level
    bint bilinear, between_levels

cdef struct TextureInput:
    DWORD coordinates[2][PADDED_BATCH_SIZE]
    DWORD next_level_fractions[PADDED_BATCH_SIZE]  # in 256ths, repeated in both 16-bit halves
    SampleRun sample_runs[BATCH_SIZE]

# A batch holds fragments of one draw plan, with an array for each attribute.
cdef struct FragmentBatch:
    WORD weights[2][PADDED_BATCH_SIZE]  # barycentric, with 15 bits of fraction
    WORD colours[8][PADDED_BATCH_SIZE]  # diffuse, then specular
    WORD dither_thresholds[PADDED_BATCH_SIZE]  # in sixteenths
    float fog_depths[PADDED_BATCH_SIZE]
    short keep_mask[PADDED_BATCH_SIZE]  # zero if the fragment is discarded, else -1
    TextureInput texture_inputs[RASTER_STAGES]
    Span spans[BATCH_SIZE]
    int sample_run_counts[RASTER_STAGES]
    int count, span_count

# Each array has a value from 0 to 255 for each fragment. Arrays may be shared: never change one.
cdef struct ColourChannels:
    WORD *channels[4]

# These are the offsets of the two nearest texels along one axis, and the weight of the second.
cdef struct TexelOffsets:
    DWORD low[PADDED_BATCH_SIZE]
    DWORD high[PADDED_BATCH_SIZE]
    DWORD fractions[PADDED_BATCH_SIZE]

# Each thread has its own scratch memory. The arrays come first, so that they are aligned.
cdef struct Scratch:
    WORD channel_pool[CHANNEL_POOL_SIZE * BATCH_SIZE]
    WORD zeros[BATCH_SIZE]
    WORD all_255[BATCH_SIZE]
    TexelOffsets texel_offsets[2]
    DWORD corner_texels[4][PADDED_BATCH_SIZE]
    DWORD texels[3][PADDED_BATCH_SIZE]
    DWORD old_pixels[PADDED_BATCH_SIZE]
    DWORD new_pixels[PADDED_BATCH_SIZE]
    DWORD decoded[PADDED_BATCH_SIZE]
    FragmentBatch batch
    Span rows[BAND_HEIGHT]  # the current triangle's span in each row
    DWORD passed[BAND_HEIGHT][ROW_MASK_SIZE]  # the early tests' bit for each pixel of `rows`
    Span visible[MAX_VISIBLE_SPANS]
    RunEnd run_ends[2 * BATCH_SIZE]
    Sample samples[2 * BATCH_SIZE]
    int run_levels[2 * BATCH_SIZE]
    WORD batch_lefts[BAND_HEIGHT]  # the extent of the batch's fragments in each row
    WORD batch_rights[BAND_HEIGHT]
    int row_count, visible_count, run_end_count, channel_pool_used
    TargetInfo *target
    DrawPlan *plan
    int progress  # counts commands, so that a dead thread can be detected


cdef inline int round_up(int count, int block) noexcept nogil:
    """Round up to whole blocks, so that the compiler emits no scalar tail after a vector loop."""
    return (count + block - 1) & -block


cdef inline void clear_batch(FragmentBatch *batch) noexcept nogil:
    batch.count = batch.span_count = batch.sample_run_counts[0] = batch.sample_run_counts[1] = 0


cdef inline WORD *new_channel(Scratch *scratch) noexcept nogil:
    """Allocate a channel array until the batch ends. A loop in place would not vectorise."""
    cdef WORD *channel = &scratch.channel_pool[scratch.channel_pool_used]
    scratch.channel_pool_used += round_up(scratch.batch.count, 16)
    return channel


cdef inline BYTE *pixel_at(Plane *plane, int x, int y) noexcept nogil:
    return plane.pixels + y * plane.pitch + x * plane.bytes_per_pixel
