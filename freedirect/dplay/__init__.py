"""DirectPlay, as the game sees it. The protocol is in `freedirect.session`."""
