from c_api cimport BYTE, DWORD, WORD

# This has the layout of WAVEFORMATEXTENSIBLE.
cdef struct WaveHeader:
    WORD tag, channels
    DWORD rate, bytes_per_second
    WORD frame_size, bits, extension_size, valid_bits
    DWORD channel_mask
    WORD subformat_tag
    BYTE subformat_tail[14]
