"""One program, timed on several DirectDraw DLLs in one run."""
