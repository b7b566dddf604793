"""A fight's steps, the one path by which a command becomes one, and correcting the past."""
