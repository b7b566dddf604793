"""Grids, sight, areas and paths. Everything is in whole numbers, so no result depends on rounding."""
