"""What Fracas remembers from one fight for the next: the game, the party and who rolls."""

from fracas.app.home.preferences import (
    Preferences,
    change_preferences,
    defaults_with_rollers,
    read_preferences,
)
from fracas.app.playing.session import Session
from fracas.content.library import Library
from fracas.content.plugins import is_shipped
from fracas.rules.core.state import State
from fracas.rules.systems import is_system_id


def remember_choices(session: Session, as_opened: State) -> Preferences | None:
    """Write down what the GM chose in a fight, and return the preferences if they changed.

    Only a choice counts: looking into an old fight changes nothing. Raises ContentError.
    """
    state = session.fight.state
    game = session.fight.system.id
    has_chosen_party = state.party and (session.is_new or state.party != as_opened.party)
    has_chosen_rollers = state.settings.table != as_opened.settings.table
    if not (has_chosen_party or has_chosen_rollers):
        return None
    preferences = read_preferences()
    changes: dict[str, object] = {}
    is_a_change = (game, state.party) != (preferences.game, preferences.party)
    # A fight outlives its game's file, and the preferences must not name a game that is gone.
    if has_chosen_party and is_a_change and is_system_id(game):
        changes["game"] = game
        changes["party"] = state.party
    if has_chosen_rollers:
        changes["defaults"] = defaults_with_rollers(preferences, state.settings.table)
    return change_preferences(**changes) if changes else None


def is_own_party(library: Library, name: str) -> bool:
    """Return whether the party is the GM's, and not one that comes with Fracas."""
    for entry in library.entries(["party"]):
        if entry.name == name:
            return not is_shipped(entry.path)
    return False
