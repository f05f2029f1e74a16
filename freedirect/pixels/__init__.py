"""The pixel engine: compiled loops over plain memory, which know nothing of COM or Win32."""
