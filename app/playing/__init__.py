"""A fight in play: its file, its dice, its party and its forecasts."""
