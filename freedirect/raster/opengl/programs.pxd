from c_api cimport DWORD, Operation

# A key is the part of a pipeline state that is compiled into a program. shaders.py depends on the
# order of the members, both here and in the uniforms.
cdef struct StageKey:
    bint textured, projected, colour_keyed
    Operation colour, alpha

cdef struct ProgramKey:
    bint high_res, specular  # `high_res`: drawing is above the game's resolution
    int fog_source, fog_mode, alpha_test, stage_count
    StageKey stages[2]

# The rest of the state is passed as an array of vec4 uniforms.
cdef struct StageUniforms:
    float lod_bias, base_level, min_alpha, unused

cdef struct Uniforms:
    float render_scale, alpha_reference
    float padding[2]
    float texture_factor[4]
    float fog_colour[4]
    float fog_end, fog_scale, fog_density, unused
    StageUniforms stages[2]

cdef struct Program:
    ProgramKey key
    Uniforms uniforms
    DWORD name  # OpenGL's name for the program, or zero if it did not link
    int uniforms_location
