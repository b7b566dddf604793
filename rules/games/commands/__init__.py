"""The commands of a game file. A game has only those for which it has rules."""

from fracas.rules.core.commands import with_shared
from fracas.rules.core.language.declaring import BaseCommand
from fracas.rules.games.commands import acting, harming, moving, setting_up
from fracas.rules.games.schema import Game


def commands_of(game: Game) -> tuple[type[BaseCommand], ...]:
    """Return a game's commands."""
    own: list[type[BaseCommand]] = [
        setting_up.Start,
        acting.Attack,
        acting.Use,
        acting.Save,
        acting.Parry,
        harming.Damage,
        harming.Temporary,
        harming.Cond,
        harming.Rest,
        moving.Move,
    ]
    if game.order == "initiative":
        own += [setting_up.Hero, setting_up.Foe, setting_up.Init]
    if game.death_saves:
        own.append(harming.Aid)
    if game.turn.actions:
        own.append(moving.Dash)
    if game.turn.opportunity:
        own.append(moving.Disengage)
    if any(each.stand for each in game.conditions.values()):
        own.append(moving.Stand)
    return with_shared(*own)
