"""How a side plays in a forecast."""

TACTICS = ()
