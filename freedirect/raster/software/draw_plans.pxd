from c_api cimport PipelineState, RenderTarget

from freedirect.raster.software.structs cimport DrawPlan, TargetInfo

cdef void describe_targets(TargetInfo *target, RenderTarget *colour, RenderTarget *depth) noexcept nogil
cdef void make_plan(DrawPlan *plan, PipelineState *state, TargetInfo *target) noexcept nogil
