"""The scene on which a command is decided, and the marks in which rules remember things."""
