"""The corpus's files, and every private name that these tests need.

When a private module moves, this is the one file here to change. The released build imports it
too, to write `public_names.json`.
"""

import gc
import io
import json
import shutil
from contextlib import redirect_stdout, suppress
from pathlib import Path
from random import Random

from fracas.app.home.preferences import read_preferences
from fracas.app.main import main
from fracas.content.encounters import encounters
from fracas.content.party.ledger import Ledger
from fracas.rules import seeded
from fracas.rules.core.fields import allowed
from fracas.rules.core.language.declaring import parameters

CORPUS = Path(__file__).parent / "corpus"
SYSTEMS = ("wizards", "sovereigns", "steel")
SAVES = sorted(path.stem for path in CORPUS.glob("home/fights/*.toml"))


def unpack(home):
    """Copy the corpus's Fracas folder to `home`, and points its ledgers at the saves there."""
    shutil.copytree(CORPUS / "home", home)
    for ledger in home.glob("parties/*/*.toml"):
        ledger.write_bytes(_relocated(ledger, home).encode())


def recorded(name, home=Path()):
    """Return what the release saw, from the file of that name in `corpus/views/`."""
    return json.loads(_relocated(CORPUS / "views" / f"{name}.json", home))


def _relocated(path, home):
    return path.read_bytes().decode().replace("<HOME>", home.as_posix())


def dice():
    return seeded(Random(1))


def printed(*arguments):
    """Run the `fracas` command in this process, and return what it printed."""
    output = io.StringIO()
    threshold = gc.get_threshold()
    # `--help` ends by exiting.
    with redirect_stdout(output), suppress(SystemExit):
        status = main([str(each) for each in arguments])
        assert status == 0
    # The program tunes the collector for a short life, which would not suit the other tests.
    gc.unfreeze()
    gc.set_threshold(*threshold)
    return output.getvalue()


def settings():
    return read_preferences()


def ledger_records(library, party):
    """Return a party's records, by the id of their fight."""
    return Ledger(library.folder, library.system.id, party).records


def prepared_encounters(library):
    """Return the encounters, by the name of their file."""
    found = encounters(library.system.id, library.folder, library.problems)
    return {each.path.name: each for each in found}


def verb_parameters(verb):
    """Return how each of a verb's parameters is typed, and the words that it allows, by name."""
    return {
        each.name: {"form": each.form.name.lower(), "words": list(allowed(each.annotation))}
        for each in parameters(verb)
    }
