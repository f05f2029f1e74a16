from c_api cimport DWORD

cdef int scanline_strength(int rows, int height) noexcept nogil
cdef int brightness(long long y, int rows, int height, int strength) noexcept nogil
cdef DWORD grille_gain(int x, int strength) noexcept nogil
cdef void apply_grille(DWORD *pixels, DWORD *grille_gains, int count) noexcept nogil
