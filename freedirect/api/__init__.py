"""The table: what DirectX is, and what we use of Win32. Data only; all C and cffi text comes from it."""
