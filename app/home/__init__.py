"""Fracas's folder, and the GM's preferences in it."""
