"""Shows what a game does, for those who ask. None of this loads unless a setting names it."""
