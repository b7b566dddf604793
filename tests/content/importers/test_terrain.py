"""Dynamic terrain, from a file to an encounter."""

import json

from support.in_process import fracas, fracas_json

TAR = {
    "type": "featureblock",
    "featureblock_type": "Hazard Hexer",
    "name": "Hot Tar",
    "level": 1,
    "ev": "2 per 10 x 10 patch",
    "stamina": "3 per square",
    "size": "One or more squares of difficult terrain",
    "features": [
        {
            "name": "Scald",
            "usage": "Free triggered action",
            "distance": "Melee 0",
            "target": "The triggering creature",
            "trigger": "A creature enters the tar.",
            "effects": [
                {
                    "roll": "Power Roll + 2",
                    "tier1": "2 fire damage",
                    "tier2": "4 fire damage",
                    "tier3": "6 fire damage",
                }
            ],
        }
    ],
}


def test_an_area_has_stamina_for_each_square_and_strikes_whoever_enters(tmp_path):
    source = tmp_path / "tar.json"
    source.write_text(json.dumps(TAR))
    fracas("import", source)
    script = (
        'map 6x6;hero Ash stamina=30 at=a1;add "Hot Tar" at=b1:c2;'
        "start first=party;go Ash;move b1 roll=11"
    )
    state = fracas_json("run", tmp_path / "fight.toml", "--system", "steel", script=script)
    ash, tar = state["combatants"]
    assert ash["pools"]["stamina"]["now"] == 26
    assert tar["pools"]["stamina"]["now"] == 12
