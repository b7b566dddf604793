"""A fight as plain values, for screens, exports and scripts, with the one filter for secrets."""
