"""The encounter builder."""
