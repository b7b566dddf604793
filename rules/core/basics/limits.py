"""Limits well above real use. Past one, Fracas refuses at once instead of hanging."""

COMBATANTS = 500
NAME_LENGTH = 80
LINE_LENGTH = 4_000
DICE = 100
SIDES = 1_000
# Ways for the dice to fall, for exact odds: in all, and while a key waits.
PATHS = 200_000
PATHS_AT_A_KEY = 400
MAP_SIDE = 100
NUMBER = 1_000_000
FILE_BYTES = 64_000_000
# What one command may set off: how deep a chain of triggers goes, how many fire, and their events.
CHAIN_DEPTH = 25
FIRINGS = 2_000
TRIGGERED_EVENTS = 10_000
# How often in one command anyone's triggers are held against a moment, whether or not they fire.
TRIGGERS_TRIED = 50_000
COMMANDS_A_TRIGGER = 20
# Zones in a fight, and likewise countdowns.
ZONES = 50
