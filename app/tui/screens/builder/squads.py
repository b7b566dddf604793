"""Arranging a draft's foes: their numbers, their squads and their captains."""

from math import ceil

from fracas.app.tui.screens.builder.draft import EncounterDraft
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold


def squad_count(draft: EncounterDraft, at: int) -> int:
    """Return how many squads a row's foes form."""
    sheet = draft.sheet(at)
    size = draft.library.system.building.squad_size(sheet) if sheet else 0
    return ceil(draft.foe(at, "count") / size) if size else 0


def step_count(draft: EncounterDraft, at: int, step: int) -> None:
    """Take a row's count to the next whole batch up (1) or down (-1), but not to none."""
    count = draft.foe(at, "count")
    sheet = draft.sheet(at)
    batch = draft.library.system.building.batch(sheet) if sheet else 1
    if step > 0:
        wanted = (count // batch + 1) * batch
    else:
        wanted = (count - 1) // batch * batch
    if wanted:
        draft.set_foe(at, "count", wanted)


def divide(draft: EncounterDraft, at: int) -> None:
    """Move half of a row's foes to a new row, which has no captain and no place on the map."""
    count = draft.foe(at, "count")
    if count < 2:
        raise Refused("There is only one.")
    half = {key: value for key, value in draft.foes[at].items() if key not in ("captain", "at")}
    draft.change(foes=[*draft.foes, half])
    draft.set_foe(-1, "count", count // 2)
    draft.set_foe(at, "count", count - count // 2)


def possible_captains(draft: EncounterDraft, at: int) -> list[int]:
    """Return the rows from which a row's squad can have a captain. Raises Refused if none."""
    if not squad_count(draft, at):
        raise Refused(f"Only a squad has a captain, and {draft.foe_name(at)} fights in none.")
    rows = [other for other in range(len(draft.foes)) if _can_lead(draft, other, at)]
    if not rows and not draft.foe(at, "captain"):
        raise Refused("Nobody on its side is free to be its captain. Add such a foe first.")
    return rows


def _can_lead(draft: EncounterDraft, leader: int, squad: int) -> bool:
    sheet = draft.sheet(leader)
    if sheet is None or not draft.library.system.building.can_captain(sheet):
        return False
    if draft.foe(leader, "round") > 1 or draft.foe(leader, "side") != draft.foe(squad, "side"):
        return False
    name = fold(draft.foe_name(leader))
    rows = range(len(draft.foes))
    there = sum(draft.foe(at, "count") for at in rows if fold(draft.foe_name(at)) == name)
    led = [at for at in rows if at != squad and fold(draft.foe(at, "captain")) == name]
    return there > len(led)


def set_captain(draft: EncounterDraft, at: int, leader: int | None) -> None:
    """Give a row's squad a captain from another row, and that row's group. Raises Refused."""
    with draft.staying_playable():
        if leader is None:
            draft.set_foe(at, "captain", "")
            return
        draft.set_foe(at, "captain", draft.foe_name(leader))
        if group := draft.foe(leader, "group"):
            draft.set_foe(at, "group", group)
