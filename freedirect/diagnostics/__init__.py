"""What freedirect tells the player about itself."""
