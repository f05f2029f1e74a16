from table cimport DWORD, Operation, Recipe

# The part of a recipe that is compiled into a program. shaders.py names the members by their order.
cdef struct StageChoices:
    bint textured, projected, keyed
    Operation colour, alpha

cdef struct Choices:
    bint fine, specular
    int fog_source, fog_curve, alpha_test, stage_count
    StageChoices stages[2]

# The part that is a uniform, in fours.
cdef struct StageNumbers:
    float level_bias, first_level, least_alpha, unused

cdef struct Numbers:
    float fineness, alpha_reference
    float spare[2]
    float factor[4]
    float fog_colour[4]
    float fog_end, fog_scale, fog_density, unused
    StageNumbers stages[2]

cdef struct Program:
    Choices choices
    Numbers numbers
    DWORD name  # zero if it did not compile
    int numbers_place

cdef bint use(Recipe *recipe, int fineness) noexcept nogil
