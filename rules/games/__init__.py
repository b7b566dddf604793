"""Games that are defined by a file, with no Python. `docs/games.md` is the GM's guide.

`schema.py` holds every key of such a file, and the other modules are the rules that those keys
switch on and give their numbers. None of them knows a game by name.
"""
