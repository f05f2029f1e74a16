"""This package is the pixel engine: compiled loops over memory, independent of COM and Win32."""
