"""Where each pane stands. The card gets room first, then the roster and the map, then the log."""

from textual.geometry import Region, Size

from fracas.rules.core.basics.frozen import frozen

BORDER = 2
# From this size on, the card has a column to itself, and the log stands under the queue.
_ROOMY = Size(100, 30)
# A card this wide has most actions on two rows, so further columns go to the other panes.
_WIDE_CARD = 86
_LEAST_BESIDE_A_MAP = 34
_LEAST_CARD = 46
# Each of these heights includes its pane's border.
_LEAST_LOG = 5
_LEAST_LOG_WHEN_ROOMY = 8
_LEAST_QUEUE = 6


@frozen
class Needs:
    """How many rows each pane would like, without its border, and the map's size if it shows."""

    roster: int
    heroes: int
    map: Size | None = None
    # These two matter only where the card has no column to itself.
    card: int = 0
    # The rows of the ability that is being read or aimed, if one is.
    ability: int = 0


def is_roomy(screen: Size) -> bool:
    """Return whether a screen has room for the card and a map together."""
    return screen.width >= _ROOMY.width and screen.height >= _ROOMY.height


def card_width(screen: Size) -> int:
    """Return the width of the right-hand column, where no map has a say in it."""
    if not is_roomy(screen):
        return screen.width * 21 // 40
    return min(screen.width * 7 // 12, max(_WIDE_CARD, screen.width // 2))


def arrange(screen: Size, height: int, needs: Needs) -> dict[str, Region]:
    """Return the place of each pane that shows, by its id, within `height` rows of a screen."""
    if not is_roomy(screen):
        return _in_two_rows(screen, height, needs)
    if needs.map:
        return _around_a_map(screen, height, needs, needs.map)
    return _in_two_columns(screen, height, needs)


def _in_two_columns(screen: Size, height: int, needs: Needs) -> dict[str, Region]:
    """Put the roster, the queue and the log on the left, and the card on the right."""
    right = card_width(screen)
    left = screen.width - right
    roster = min(needs.roster + BORDER, height - _LEAST_QUEUE - _LEAST_LOG_WHEN_ROOMY)
    queue = max(_LEAST_QUEUE, min(needs.roster + BORDER, (height - roster) // 3))
    return {
        "roster": Region(0, 0, left, roster),
        "queue": Region(0, roster, left, queue),
        "log": Region(0, roster + queue, left, height - roster - queue),
        "inspector": Region(left, 0, right, height),
    }


def _around_a_map(screen: Size, height: int, needs: Needs, board: Size) -> dict[str, Region]:
    """Put the queue beside the roster, and the map between them and the log."""
    widest = screen.width - max(_LEAST_CARD, screen.width * 2 // 5)
    left = min(max(board.width + BORDER, screen.width - card_width(screen)), widest)
    whole_map = board.height + BORDER
    # Besides the heroes, a folded roster needs a few rows for the foes.
    least_roster = min(max(height * 2 // 5, needs.heroes + 3 + BORDER), height // 2)
    roster = min(needs.roster + BORDER, max(least_roster, height - whole_map - _LEAST_LOG))
    roster = max(roster, _LEAST_QUEUE)
    drawn = min(whole_map, height - roster - _LEAST_LOG)
    # A small map is drawn twice the size, where the log can spare the rows.
    doubled = whole_map + board.height
    if 2 * board.width <= left and doubled <= height - roster - _LEAST_LOG_WHEN_ROOMY:
        drawn = doubled
    queue = left // 3
    return {
        "roster": Region(0, 0, left - queue, roster),
        "queue": Region(left - queue, 0, queue, roster),
        "map": Region(0, roster, left, drawn),
        "log": Region(0, roster + drawn, left, height - roster - drawn),
        "inspector": Region(left, 0, screen.width - left, height),
    }


def _in_two_rows(screen: Size, height: int, needs: Needs) -> dict[str, Region]:
    """Put the roster and the card above the queue and the log. A map takes the place of one."""
    width = screen.width
    right = card_width(screen)
    tallest = max(needs.roster, needs.card, needs.map.height if needs.map else 0)
    upper = max(1, min(tallest + BORDER, height - _LEAST_LOG))
    queue = width // 3
    places = {
        "queue": Region(0, upper, queue, height - upper),
        "log": Region(queue, upper, width - queue, height - upper),
    }
    first, second = "roster", "inspector"
    if needs.map and needs.ability:
        first = "map"
    elif needs.map:
        second = "map"
        right = max(right, min(needs.map.width + BORDER, width - _LEAST_BESIDE_A_MAP))
    left = width - right
    places[first] = Region(0, 0, left, upper)
    places[second] = Region(left, 0, right, upper)
    if needs.ability + BORDER > upper:
        # An ability's whole text comes before the log.
        places[second] = Region(left, 0, right, height)
        places["queue"] = Region(0, upper, left, height - upper)
        del places["log"]
    return places
