"""DirectSound's part of the table."""
