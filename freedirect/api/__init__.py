"""The table: what DirectX is, and what we use of Win32. All C and cffi text comes from it."""
