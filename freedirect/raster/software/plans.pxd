from table cimport Recipe, Sheet

from freedirect.raster.software.work cimport Plan, Target

cdef void describe(Target *target, Sheet *colour, Sheet *depth) noexcept nogil
cdef void make_plan(Plan *plan, Recipe *recipe, Target *target) noexcept nogil
