"""This package is the mixing engine, which knows nothing of COM or Win32."""
