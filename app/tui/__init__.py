"""The Textual app."""

import os

# Textual waits out a frame before it draws.
# An idle screen draws none, so shorter frames cost nothing.
os.environ.setdefault("TEXTUAL_FPS", "240")
