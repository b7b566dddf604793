"""What every other part uses: errors, limits, words, and the decorator for frozen classes."""
