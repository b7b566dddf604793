"""The one place where Python's garbage collector is tuned.

Fracas makes a great many small objects that either live as long as the program (modules, the
steps of a fight) or hold no cycles (states, events). Python's default is to search them for cycles
after every few hundred, which finds nothing and slows launches, long fights and forecasts.

Only Fracas's own processes call these. A program that imports Fracas keeps its own settings.
"""

import gc

# How many new objects may pile up before the collector looks at them.
HEADLESS_THRESHOLD = 200_000
# Textual's widgets do leave cycles, and one big collection would be felt as a slow key.
# Each row that it draws is such a cycle, so the next generation must not pile up either.
ON_SCREEN_THRESHOLDS = (4_000, 1)


def collect_rarely(*, on_screen: bool = False) -> None:
    """Make the collector wait for many new objects before it searches them for cycles."""
    if on_screen:
        gc.set_threshold(*ON_SCREEN_THRESHOLDS)
    else:
        gc.set_threshold(HEADLESS_THRESHOLD)


def ignore_what_exists() -> None:
    """Leave every object that exists so far out of all later collections, the one at exit too."""
    gc.freeze()
