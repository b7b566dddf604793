"""What the library's forms ask in a game file. They leave out what the game has no rule for."""

from fracas.rules.core.forms import TRIGGERS_AND_NOTES, Form, FormField, group, words_of
from fracas.rules.games.building import label_of
from fracas.rules.games.references import COMMON_NUMBERS
from fracas.rules.games.schema import Game
from fracas.rules.games.sheets import Action, Sheet, Trait, attribute_for


def idle_fields(game: Game) -> list[str]:
    """Return the fields of a stat block for which a game has no rule."""
    idle = []
    if not game.damage.defences:
        idle += ["resist", "vulnerable"]
    if game.order != "initiative":
        idle += ["init", "init_bonus"]
    return idle


def forms(game: Game, sheet: type[Sheet]) -> dict[type, Form]:
    """Return the forms for a game's stat blocks, their actions and their traits."""
    trait = Form((group("Words", "name", "text"),))
    return {sheet: _sheet_form(game), Action: _action_form(game), Trait: trait}


def _sheet_form(game: Game) -> Form:
    idle = idle_fields(game)
    kinds = words_of(game.damage.kinds)

    def asked(*fields: FormField) -> list[FormField]:
        return [each for each in fields if each.name not in idle]

    def numbers(names: tuple[str, ...]) -> list[FormField]:
        own = [name for name in names if name not in COMMON_NUMBERS]
        return [FormField(attribute_for(name), label_of(name)) for name in own]

    worth = (game.difficulty.value,) if game.difficulty else ()
    others = tuple(name for name in (*game.stats, *game.pools) if name not in worth)
    return Form(
        (
            group(
                "The creature",
                "name",
                FormField("hp", game.health.name),
                FormField("ac", "AC"),
                FormField("level", when="hero"),
                *asked(FormField("init_bonus", "Initiative", blank="usual")),
                *numbers(others),
            ),
            group("Scores", *numbers(game.scores.names), FormField("saves", blank="as the scores")),
            group(
                "What it does",
                FormField("attack", "To hit"),
                "damage",
                FormField("abilities", "Actions"),
                FormField("speed", blank="usual"),
                "size",
            ),
            group(
                "Defences",
                *asked(FormField("resist", words=kinds), FormField("vulnerable", words=kinds)),
                FormField("immune", "Immune to", words=kinds | words_of(game.conditions)),
            ),
            group(
                "A foe's",
                FormField("role", "Sort"),
                "challenge",
                *numbers(worth),
                FormField("legendary", "Legendary actions"),
                "legendary_resistance",
                unless="hero",
            ),
            group("Words", "traits", "details"),
            TRIGGERS_AND_NOTES,
        ),
        rare=("init", *idle),
    )


def _action_form(game: Game) -> Form:
    return Form(
        (
            group("Action", "name", "usage", FormField("cost", when="usage:legendary"), "text"),
            group(
                "Attack and damage",
                FormField("bonus", "To hit", blank="no attack"),
                "damage",
                FormField("reach", blank="one cell"),
                "range",
                "long_range",
                "area",
            ),
            group(
                "Save",
                FormField("save", words=words_of(game.scores.names), blank="none"),
                FormField("dc", "DC"),
                FormField("half", "Half on a save"),
                "save_damage",
            ),
            group("More", "makes", "riders", "by_hand"),
            group("Limits", FormField("uses", blank="no limit"), "recharge", "once_a_round"),
        )
    )
