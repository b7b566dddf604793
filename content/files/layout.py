"""Changing the data in a TOML text, and keeping its comments, order and spacing."""

from collections.abc import Iterator
from typing import Any

import tomli
import tomli_w
import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Array, Comment, InlineTable, Null, Table, Whitespace

from fracas.content.files.changes import matched
from fracas.content.files.documents import tables


def revised(text: str, document: dict[str, Any]) -> str:
    """Return the text, changed only as far as it must be to hold that document."""
    old = tomli.loads(text)
    if old == document:
        return text
    body, ending = _without_ending(text)
    parsed = tomlkit.parse(body)
    introductions = _take_introductions(parsed)
    _revise_table(parsed, old, document)
    for table, introduction in introductions:
        table.trivia.indent = introduction + table.trivia.indent.lstrip("\n")
    return parsed.as_string().rstrip("\n") + "\n" + ending


def sections(text: str) -> list[str]:
    """Return the text cut before each `[[entry]]`. Every piece is a TOML document of its own.

    Tomlkit gathers the entries of one kind together. Revising one piece leaves them in order.
    """
    pieces = []
    piece = ""
    for line in _lines(text):
        if _begins_an_entry(line) and _is_toml(piece):
            pieces.append(piece)
            piece = ""
        piece += line
    pieces.append(piece)
    # A `[[foe.weapons]]` far from its `[[foe]]` means something else in a piece of its own.
    return pieces if _joined(pieces) == tomli.loads(text) else [text]


def _joined(pieces: list[str]) -> dict[str, Any]:
    """Return the data of the pieces, each read alone."""
    document: dict[str, Any] = {}
    for piece in pieces:
        for key, value in tomli.loads(piece).items():
            if key in document:
                document[key] = [*tables(document[key]), *tables(value)]
            else:
                document[key] = value
    return document


def _begins_an_entry(line: str) -> bool:
    """Return whether the line is a header such as `[[foe]]`, and not `[[foe.weapons]]`."""
    if not line.lstrip().startswith("[[") or not _is_toml(line):
        return False
    (value,) = tomli.loads(line).values()
    return isinstance(value, list)


def _is_toml(text: str) -> bool:
    try:
        tomli.loads(text)
    except tomli.TOMLDecodeError:
        return False
    return True


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.removesuffix("\n").split("\n")] if text else []


def _without_ending(text: str) -> tuple[str, str]:
    """Return the text up to its last value, and the comments and blank lines that follow."""
    lines = _lines(text)
    end = len(lines)
    while end and lines[end - 1].strip()[:1] in ("", "#"):
        end -= 1
    if end == 0:  # Comments with nothing after them head the file.
        return "".join(lines), ""
    while not _is_toml("".join(lines[:end])):  # A map's rows may begin with `#` too.
        end += 1
    return "".join(lines[:end]), "".join(lines[end:])


def _take_introductions(document: Container) -> list[tuple[Table, str]]:
    """Take out the comments above each header, and return them with the header's table.

    Tomlkit files them under the table before, whose new keys would land below them.
    """
    introductions = []
    previous = document
    for table in _headed_tables(document):
        introductions.append((table, _take_last_comments(previous)))
        previous = table.value
    return introductions


def _headed_tables(container: Container) -> Iterator[Table]:
    for key, item in container.body:
        if key is None or key.is_dotted() or not isinstance(item, Table | AoT):
            continue
        headed = item.body if isinstance(item, AoT) else [item]
        for table in headed:
            if not table.is_super_table():
                yield table
            yield from _headed_tables(table.value)


def _take_last_comments(container: Container) -> str:
    """Take out the comments and blank lines between a table's last value and the next header."""
    places: list[int] = []
    has_values = False
    for place, (key, item) in enumerate(container.body):
        if isinstance(item, Comment | Whitespace):
            places.append(place)
        elif isinstance(item, Table | AoT) and not (key and key.is_dotted()):
            break
        else:
            places = []
            has_values = True
    if isinstance(container, tomlkit.TOMLDocument) and not has_values:
        return ""  # These head the file, and stay at its top.
    taken = "".join(container.body[place][1].as_string() for place in places)
    for place in places:
        container.body[place] = (None, Null())
    return taken


def _revise(parent: Any, place: str | int, old: Any, new: Any) -> None:
    if old == new and type(old) is type(new):
        return
    node = parent[place]
    if isinstance(old, dict) and isinstance(new, dict):
        _revise_table(node, old, new)
    elif _can_hold(node, new):
        _revise_list(node, old, new)
    elif isinstance(node, Table) and _are_tables(new):
        parent[place] = _as_several(node, old, new)
    else:
        parent[place] = _item(new)


def _revise_table(node: Any, old: dict[str, Any], new: dict[str, Any]) -> None:
    for key in old:
        if key in new:
            _revise(node, key, old[key], new[key])
        elif isinstance(node, Table):
            del node.value[key]  # The table itself does not know of a part that stands apart.
        else:
            del node[key]
    for key, value in new.items():
        if key not in old:
            _add(node, key, value)


def _add(node: Any, key: str, value: Any) -> None:
    if _takes_a_header(node, value):
        node[key] = value
    elif isinstance(node, InlineTable) and node.as_string().endswith(" }"):
        _add_before_padding(node, key, value)
    else:
        node[key] = _item(value)


def _add_before_padding(node: InlineTable, key: str, value: Any) -> None:
    """Add to a table written as `{ a = 1 }`, and keep the space before its closing brace."""
    body = node.value.body
    is_padded = body[-1][1].as_string() == " "
    padding = [body.pop()] if is_padded else []
    node[key] = _item(value)
    body.extend(padding)


def _revise_list(node: Array | AoT, old: list[Any], new: list[Any]) -> None:
    place = 0
    for was, now in matched(old, new):
        if now is None:
            del node[place]
            continue
        if was is not None:
            _revise(node, place, old[was], new[now])
        elif isinstance(node, AoT):
            node.insert(place, _table(new[now]))
        else:
            node.insert(place, _item(new[now]))
        place += 1


def _can_hold(node: object, value: object) -> bool:
    """Return whether the node is a list that can be revised into that value."""
    if isinstance(node, AoT):
        return _are_tables(value)
    return isinstance(node, Array) and isinstance(value, list)


def _as_several(node: Table, old: dict[str, Any], new: list[Any]) -> AoT:
    """Return a lone `[foe]` that has gained company as `[[foe]]` entries."""
    several = tomlkit.aot()
    several.append(Table(node.value, node.trivia, is_aot_element=True))
    _revise_list(several, [old], new)
    return several


def _takes_a_header(parent: object, value: object) -> bool:
    """Return whether a new value gets a `[header]`: at the top, or where others have one."""
    if isinstance(parent, tomlkit.TOMLDocument):
        return _are_tables(tables(value))
    if not isinstance(value, dict) or not isinstance(parent, Table):
        return False
    return list(_headed_tables(parent.value)) != []


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _table(values: dict[str, Any]) -> Table:
    table = tomlkit.table()
    _revise_table(table, {}, values)
    return table


def _item(value: Any) -> Any:
    """Return a value in the form that can follow `key =`."""
    if isinstance(value, dict):
        pairs = []
        for key, each in value.items():
            pairs.append(f"{tomlkit.key(key).as_string()} = {_item(each).as_string()}")
        return tomlkit.value("{ " + ", ".join(pairs) + " }")
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array
    if isinstance(value, str) and "\n" in value:
        # Tomli-w starts the text on a line of its own, so that a map's first row lines up.
        return tomlkit.parse(tomli_w.dumps({"text": value}, multiline_strings=True))["text"]
    return tomlkit.item(value)
