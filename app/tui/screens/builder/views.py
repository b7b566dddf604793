"""A draft as the rows of the builder's list."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from rich.text import Text

from fracas.app.tui.screens.builder import hero_pool
from fracas.app.tui.screens.builder.columns import Columns
from fracas.app.tui.screens.builder.draft import FOE_DEFAULTS, EncounterDraft
from fracas.app.tui.screens.builder.squads import squad_count
from fracas.app.views.text import wrapped
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted, printable
from fracas.rules.core.log.narration import shown

_LABEL_WIDTH = 11
_WORDINGS = {
    "captain": "captain {}",
    "side": "side {}",
    "round": "round {}",
    "hidden": "hidden",
    "alias": "as “{}”",
}


@frozen
class Row:
    """A line of the list, for a width. `at` says which hero, foe, zone or countdown it is.

    The cursor passes over a row that has no `kind`.
    """

    kind: str
    line: Callable[[int], Text]
    at: int = 0


def rows(draft: EncounterDraft, width: int) -> Iterator[Row]:
    """Yield the builder's rows, from the top."""
    yield _field("system", "Game", draft.library.system.name)
    yield _field("title", "Title", draft.plan.title)
    yield _field("about", "About", " ".join(draft.plan.about.splitlines()))
    yield from _party(draft)
    yield from _foes(draft, width)
    yield from _scene(draft)


def grid(draft: EncounterDraft) -> str:
    """Return what the map's cells are called."""
    return "hexes" if draft.plan.hex else "squares"


def _party(draft: EncounterDraft) -> Iterator[Row]:
    yield _field("party", "Party", draft.plan.party or "")
    for at, hero in enumerate(draft.heroes):
        if draft.sits_out(hero):
            yield _plain("hero", Text(f"   ○ {hero} sits out", "dim"), at)
        else:
            yield _plain("hero", Text(f"   ● {hero}", "cyan"), at)
    pool = draft.library.system.building.hero_pool
    if pool and draft.heroes:
        remark = "" if hero_pool.is_set(draft) else " as the party has them"
        yield _field("pool", pool.capitalize(), str(hero_pool.average(draft)), remark)


def _foes(draft: EncounterDraft, width: int) -> Iterator[Row]:
    system = draft.library.system
    sheets = [draft.sheet(at) for at in range(len(draft.foes))]
    ranks = [system.level_and_role(sheet) if sheet else ("", "") for sheet in sheets]
    columns = Columns(system, ranks)
    values = [columns.value(sheet, draft.foe(at, "count")) for at, sheet in enumerate(sheets)]
    if sheets:
        yield Row("", partial(columns.heading, " FOES"))
    else:
        yield _plain("", Text(" FOES", "bold cyan"))
    groups = [draft.foe(at, "group") for at in range(len(sheets))]
    # Rows keep their order whatever their groups, so that a key never finds that they have moved.
    for group, run in groupby(range(len(sheets)), key=groups.__getitem__):
        members = list(run)
        if group and group in groups[: members[0]]:
            yield _plain("", Text.assemble((f" ▾ {group}", "bold"), (", continued", "dim")))
        elif group:
            total = sum(value for value, each in zip(values, groups, strict=True) if each == group)
            heading = Text(f" ▾ {group}", "bold")
            yield Row("", partial(columns.line, heading, value=f"{total:g}"))
        indent = "   " if group else " "
        for at in members:
            count = f"{indent}{draft.foe(at, 'count')} × "
            name = Text.assemble(count, (draft.foe_name(at), "blue"))
            level, role = ranks[at]
            line = partial(columns.line, name, level=level, role=role, value=f"{values[at]:g}")
            yield Row("foe", line, at)
            if labels := _labels(draft, at):
                margin = " " * len(count)
                for each in wrapped(Text(labels, "dim italic"), width, margin, margin):
                    yield _plain("", each)
    yield _plain("add", Text(" + Add foes", "magenta"))


def _scene(draft: EncounterDraft) -> Iterator[Row]:
    plan = draft.plan
    yield _plain("", Text(" SCENE", "bold cyan"))
    lines = plan.map.strip().splitlines()
    size = f"{len(''.join(lines[0].split()))}×{len(lines)} {grid(draft)}" if lines else ""
    yield _field("map", "Map", size)
    if plan.objective or "objective" in draft.library.system.verbs:
        yield _field("objective", "Objective", _one_line(draft.objective.get("text", "")))
    for kind, wording in (("zone", " for {}"), ("countdown", " in {}")):
        for at, table in enumerate(draft.places(kind)):
            rounds = str(table.get("rounds", ""))
            remark = wording.format(counted(int(rounds), "round")) if rounds.isdecimal() else ""
            name = _one_line(table.get("name", ""))
            yield _field(kind, kind.capitalize(), name, remark, at)
    yield _field("notes", "Notes", " / ".join(draft.notes))
    yield _plain("new_zone", Text(" + Add a zone", "magenta"))
    yield _plain("new_countdown", Text(" + Add a countdown", "magenta"))


def _one_line(value: object) -> str:
    return " ".join(str(value).split())


def _plain(kind: str, text: Text, at: int = 0) -> Row:
    return Row(kind, lambda width: text, at)


def _field(kind: str, label: str, value: str, remark: str = "", at: int = 0) -> Row:
    heading = (f" {label:<{_LABEL_WIDTH}}", "bold")
    text = Text.assemble(heading, printable(value) or ("none", "dim"), (remark, "dim"))
    return _plain(kind, text, at)


def _labels(draft: EncounterDraft, at: int) -> str:
    """Return what sets a row of foes apart: the builder's own fields, then any others."""
    labels = []
    if squads := squad_count(draft, at):
        labels.append(counted(squads, "squad"))
    for key, wording in _WORDINGS.items():
        value = draft.foe(at, key)
        if value != FOE_DEFAULTS[key]:
            labels.append(wording.format(value))
    if draft.has_own_stat_block(at):
        labels.append("differs from your library's")
    for key, value in draft.foes[at].items():
        if key not in ("name", "at", *FOE_DEFAULTS):
            labels.append(f"{key}={shown(value)}")
    return printable(", ".join(labels))
