"""How a party stands between fights: a row for each hero, with what they carry on."""

from rich.table import Table
from rich.text import Text

from fracas.app.reports.aftermath import pool_label
from fracas.rules.core.state import PARTY, Combatant, Pool, State
from fracas.rules.core.system import System

_BAR = 10


def standing(system: System, state: State) -> Table:
    """Return a table of the party's health, its lasting pools, and whatever else ails it."""
    heroes = state.side(PARTY)
    wanted = dict.fromkeys([*system.health_pools, *system.lasting])
    pools = [name for name in wanted if any(name in hero.pools for hero in heroes)]
    table = Table(box=None, pad_edge=False, header_style="bold cyan")
    table.add_column("The party", max_width=24)
    table.add_column("", no_wrap=True)
    for name in pools:
        table.add_column(Text(pool_label(system, name)), justify="right", no_wrap=True)
    table.add_column("")
    for hero in heroes:
        levels = [_level(hero.pools.get(name)) for name in pools]
        table.add_row(Text(hero.name), _bar(system.health(hero)), *levels, _ailments(hero))
    return table


def _level(pool: Pool | None) -> str:
    if pool is None:
        return ""
    return str(pool.now) if pool.max is None else f"{pool.now}/{pool.max}"


def _bar(health: Pool) -> Text:
    filled = min(_BAR, round(_BAR * health.now / max(1, health.top)))
    colour = "green" if 2 * health.now > health.top else "yellow"
    return Text.assemble(("━" * filled, colour), ("─" * (_BAR - filled), "dim"))


def _ailments(hero: Combatant) -> Text:
    if hero.up:
        return Text(", ".join(hero.conditions), "yellow")
    return Text(", ".join([hero.status, *hero.conditions]), "bold red")
