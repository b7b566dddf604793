"""A system in a package that pip has installed is found by every process of the program."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from support.program import fracas, fracas_json
from support.sharing import request

SEAM = Path(__file__).parent
BRAWL = 'party "The Regulars"; add Drunk; start'
BROKEN = {
    "crashing": ("crashing", "ZeroDivisionError: division by zero"),
    "missing": ("no_such_module", "No module named 'no_such_module'"),
    "empty": ("json", "json has no SYSTEM"),
    "misnamed": ("seam.scuffle", "has the id “scuffle”"),
    "steel": ("seam.scuffle", "Another game already has the id “steel”"),
    "a.b": ("seam.scuffle", "cannot be a game's id"),
}


def install(folder, name, entry_points, files):
    """Build a wheel of those files, install it with pip, and return the folder that holds it."""
    info = f"{name}-1.0.dist-info"
    lines = [f"{system_id} = {module}" for system_id, module in entry_points.items()]
    files = {
        **files,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/entry_points.txt": "\n".join(["[fracas.systems]", *lines]),
        f"{info}/RECORD": "",
    }
    wheel = folder / f"{name}-1.0-py3-none-any.whl"
    with ZipFile(wheel, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps"]
    subprocess.run([*pip, "--target", folder / "site", wheel], check=True, capture_output=True)
    return folder / "site"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder of installed packages: Scuffle's, which also offers a system of each broken kind."""
    paths = [SEAM / "scuffle.py", SEAM / "packaged/__init__.py", *SEAM.glob("packaged/**/*.toml")]
    files = {path.relative_to(SEAM.parent).as_posix(): path.read_bytes() for path in paths}
    entry_points = {name: module for name, (module, _) in BROKEN.items()}
    entry_points["scuffle"] = "seam.packaged"
    folder = tmp_path_factory.mktemp("installed")
    return install(folder, "brawls", entry_points, {**files, "crashing.py": "1 / 0"})


@pytest.fixture(autouse=True)
def installed(site, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site))


@pytest.fixture
def save(installed, tmp_path):
    fracas_json("run", tmp_path / "brawl.toml", "--system", "scuffle", script=BRAWL)
    return tmp_path / "brawl.toml"


def python(code, **more):
    """Return what some Python prints in a process of its own, which sees the package."""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **more)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_it_is_played_with_its_own_party_and_stat_blocks(save):
    combatants = fracas_json("show", save)["combatants"]
    assert {each["name"]: each["pools"]["grit"]["now"] for each in combatants} == {
        "Bo": 4,
        "Drunk": 2,
    }


def test_its_encounters_are_samples():
    code = (
        "from fracas.content.encounters import encounters\n"
        "print([(each.plan.title, each.is_sample) for each in encounters('scuffle', None, [])])"
    )
    assert python(code) == "[('Last Orders', True)]\n"


def test_a_forecasts_workers_find_it(save):
    forecast = ("sim", save, "--runs", 200, "--seed", 1)
    shared = fracas_json(*forecast, "--cores", 2)
    assert shared == fracas_json(*forecast, "--cores", 1)
    # Bo has twice the Drunk's Grit, and hits more often.
    assert shared["wins"]["party"] > 0.8


def test_the_apps_sharing_server_finds_it(save):
    orders = {"host": "127.0.0.1", "port": 0, "secret": "s" * 16, "save": str(save), "systems": {}}
    command = [sys.executable, "-P", "-m", "fracas.app.sharing"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(f"{json.dumps(orders)}\n".encode())
        server.stdin.flush()
        url = json.loads(server.stdout.readline())["url"]
        state = json.load(request(url + "state"))
        server.communicate(timeout=60)
    assert [each["name"] for each in state["combatants"]] == ["Bo", "Drunk"]


def test_its_importer_fills_the_library_and_its_failure_is_named(tmp_path):
    path = tmp_path / "bouncer.json"
    path.write_text('{"brawler": "Bouncer", "grit": 5}')
    assert "Scuffle: 1 stat block" in fracas("import", path).stdout
    state = fracas_json("run", tmp_path / "f.toml", "--system", "scuffle", script="add Bouncer")
    assert state["combatants"][0]["pools"]["grit"]["max"] == 5
    path.write_text('{"brawler": "Bouncer"}')
    failed = fracas("import", path, "--system", "scuffle")
    assert failed.returncode == 1
    assert "The importer of Scuffle failed. KeyError: 'grit'" in failed.stderr


def test_each_broken_one_is_named_once_and_hides_no_other():
    done = fracas("bestiary", "--json")
    assert {"scuffle", "steel", "plain"} <= {each["system"] for each in json.loads(done.stdout)}
    for name, (_, cause) in BROKEN.items():
        (line,) = [each for each in done.stderr.splitlines() if f"game “{name}” of the" in each]
        assert "package brawls" in line
        assert cause in line


def test_a_game_file_cannot_take_its_id(home):
    (home / "games").mkdir(parents=True)
    (home / "games/scuffle.toml").write_text('name = "Mine"')
    assert "already has the id “scuffle”" in fracas("check", home / "games").stderr


def test_without_the_package_its_fight_is_refused_and_left_alone(save, monkeypatch):
    before = save.read_bytes()
    monkeypatch.delenv("PYTHONPATH")
    done = fracas("run", save, script="go")
    assert done.returncode == 1
    assert "There is no rule system called “scuffle”" in done.stderr
    assert save.read_bytes() == before


@pytest.mark.parametrize("system", ["wizards", "fifth"])
def test_playing_one_of_our_games_does_not_look_for_packages(system, tmp_path):
    code = (
        "import sys\n"
        "from fracas.app.main import main\n"
        f"main(['run', 'fight.toml', '--system', '{system}'])\n"
        "from fracas.content.plugins import PLUGINS\n"
        "print('_entry_points' in vars(PLUGINS))"
    )
    printed = python(code, cwd=tmp_path, input="party The\n")
    assert "joins" in printed
    assert printed.endswith("False\n")
