"""Limits well above real use. Past one, Fracas refuses at once instead of hanging."""

COMBATANTS = 500
NAME_LENGTH = 80
LINE_LENGTH = 4_000
MAP_SIDE = 100
NUMBER = 1_000_000
FILE_BYTES = 64_000_000
