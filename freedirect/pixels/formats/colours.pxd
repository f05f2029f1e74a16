from c_api cimport DWORD

# A colour channel within a pixel: its mask, its width in bits, and its distance from bit 0.
cdef struct Channel:
    DWORD mask
    int size
    int shift
