"""The few keys that matter at each stage of a fight, with which help opens."""

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.state import State


@frozen
class Tip:
    """An action, what is typed after its key, and what that does. With no words, its help says."""

    action: str
    about: str = ""
    then: str = ""


@frozen
class Stage:
    """A stage of a fight and its tips. If it is `busy`, all the other keys are listed too."""

    title: str
    tips: tuple[Tip, ...]
    busy: bool = False


_UNDO = Tip("undo", "Undo, as far back as you like. All is saved at once.")
_COMMAND = Tip("command", "Type any command. Tab completes it.")
_HOME = Tip("home", "Go back to the start screen.")

PREPARING = Stage(
    "Before the start",
    (
        Tip("add", "Add four goblins from the library.", "gob x4 Enter"),
        Tip("command", "Make a foe on the spot. Fields may follow its name.", "foe Thug Enter"),
        Tip("command", "Bring in a party, as its last fight left it.", "party Tab"),
        Tip("command", "Lay a map.", "map 20x12 Enter"),
        Tip("inspect_next", "Read the next stat block in the roster."),
        Tip("settings", "Choose who rolls, house rules, the theme and keys."),
        Tip("forecast", "See how the fight will probably go."),
        Tip("next", "Start the fight."),
        _UNDO,
        _HOME,
    ),
)
FIGHTING = Stage(
    "In a turn",
    (
        Tip("next", "Begin the next turn. If there is a choice, press a tag."),
        Tip("attack", "Attack c. A tag is the letter beside a name.", "c Enter"),
        Tip("attack", "The same, with 14 on the table's own dice.", "c 14 Enter"),
        Tip("use"),
        Tip("damage", "Deal 7 damage. A comma after a tag adds a target.", "c 7 Enter"),
        Tip("cond", "Give a condition; its first letters are enough.", "c pr Enter"),
        Tip("surrender", "Have c surrender.", "c Enter"),
        Tip("flee", "Have c flee.", "c Enter"),
        Tip("zoom_next"),
        _UNDO,
        Tip("replay", "Replay the fight, or correct an earlier step."),
        Tip("finish", "Finish the fight."),
    ),
    busy=True,
)
FINISHED = Stage(
    "After the fight",
    (
        Tip("summary", "See the summary, from which one key rests or goes on."),
        Tip("replay", "Replay the fight, or correct an earlier step."),
        Tip("export"),
        Tip("heal", "Heal a by 5. It still counts for the party.", "a 5 Enter"),
        Tip("undo", "Take back the last command, even the ending."),
        _COMMAND,
        _HOME,
    ),
)
IN_CAMP = Stage(
    "In camp",
    (
        _COMMAND,
        Tip("heal", "Heal a by 5. A tag is the letter beside a name.", "a 5 Enter"),
        Tip("set", "Change a hero's stat block."),
        _UNDO,
        _HOME,
    ),
)
REPLAYING = Stage(
    "In a replay",
    (
        Tip("play", "Play, or pause."),
        Tip("step_on", "Go one command on. So does the wheel, over the chart."),
        Tip("turn_on", "Go to the next turn."),
        Tip("turn_back", "Go to the turn before."),
        Tip("retarget", "Aim this turn's next hit at d, with the same dice.", "d Enter"),
        Tip("amend", "Amend the marked step."),
        Tip("erase", "Erase the marked step."),
        Tip("fork", "Play on from here, as a new fight."),
        Tip("zoom_next"),
        Tip("close", "Leave the replay."),
    ),
    busy=True,
)


def stage_of(state: State) -> Stage:
    """Return the stage that a live fight has reached."""
    if state.camp:
        return IN_CAMP
    if state.finished:
        return FINISHED
    return FIGHTING if state.round else PREPARING
