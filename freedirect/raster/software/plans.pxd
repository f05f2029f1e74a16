from table cimport Recipe, Sheet

from freedirect.raster.software.work cimport DrawPlan, TargetInfo

cdef void describe_targets(TargetInfo *target, Sheet *colour, Sheet *depth) noexcept nogil
cdef void make_plan(DrawPlan *plan, Recipe *state, TargetInfo *target) noexcept nogil
