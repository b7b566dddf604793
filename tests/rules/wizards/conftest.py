import pytest
from support.table import Table


def _fields(usual, typed):
    return " ".join(
        {field.partition("=")[0]: field for field in f"{usual} {typed}".split()}.values()
    )


@pytest.fixture
def duel():
    """Ash, a hero with 20 HP, against an Orc with 30. Each deals 4, and every other number is 0 or
    its default.

    `ash` and `orc` are further fields, `setup` runs before the start, and `script` in the
    activation of `first`.
    """

    def begin(script="", *, ash="", orc="", setup="", first="Ash"):
        table = Table(
            "wizards",
            f"hero Ash {_fields('hp=20 damage=4', ash)}; foe Orc {_fields('hp=30 damage=4', orc)}",
        )
        table.do(setup)
        if first:
            table.do(f"start first={table[first].side}; go {first}")
        return table.do(script)

    return begin
