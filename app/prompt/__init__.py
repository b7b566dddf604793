"""What a half-typed line means: its shorthand, its preview and its sketch on the map."""
