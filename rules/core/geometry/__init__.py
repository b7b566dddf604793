"""Grids, sight, areas and paths, all in whole numbers, so that no result depends on rounding."""
