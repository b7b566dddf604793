"""The moments that Sovereigns announces, beyond those of every game."""

# A hero who takes a wound stays up, so it is no fall.
TAKES_A_WOUND = "takes a wound"
DECLARES = "declares"
DISRUPTED = "disrupted"
FOR_TRIGGERS = (TAKES_A_WOUND, DECLARES, DISRUPTED, "phase 2", "phase 3")

# Only the game's own rules listen to these two.
# Someone's health has changed, by a blow or by hand, and they are still up.
STAYS_UP = "stays up"
# Someone is dead, broken, fled or yielded, or bears a removal.
DROPS_OUT = "drops out"
