"""Importing from a URL. Every address here is that of a server which the test starts."""

import io
import json
from zipfile import ZipFile

import pytest
from support.in_process import fracas
from support.published import CRAB, malice
from support.screen import on_screen, running
from support.server import serving

from fracas.app.tui.app import Fracas
from fracas.content import Library
from fracas.content.importers import downloading, import_paths, published, sources
from fracas.rules import Refused


def zipped():
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr("top/Monsters/Crabs/Statblocks/Crab.json", json.dumps(CRAB))
        archive.writestr("top/Monsters/Crabs/Features/Low.json", json.dumps(malice(1, "Ebb")))
    return file.getvalue()


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def server():
    with serving(zipped()) as address:
        yield address


@pytest.mark.parametrize("manner", ["whole", "unmeasured", "moved", "slow"])
def test_a_zip_arrives_with_its_families(server, home, manner):
    assert "1 stat block imported" in fracas("import", f"{server}/{manner}/my bête.zip").stdout
    crab = Library.of("steel", home / "library").fetch(["foe"], "Crab")
    assert [each.name for each in crab.malice] == ["Ebb"]


def test_a_single_file_arrives_and_a_web_page_is_named_by_its_address(home):
    with serving(json.dumps(CRAB).encode()) as server:
        assert import_paths([f"{server}/whole/crab"], home / "library").arrived == 1
    with serving(b"<html>") as server, pytest.raises(Refused) as refusal:
        import_paths([f"{server}/whole/page"], home / "library")
    assert f"{server}/whole/page: It cannot be read as JSON" in str(refusal.value)


def test_progress_counts_the_bytes(server, home):
    told = []
    address = f"{server}/slow/a.zip"
    import_paths([address], home / "library", downloading=lambda *sizes: told.append(sizes))
    assert told == sorted(told)
    assert told[-1] == (len(zipped()), len(zipped()))


@pytest.mark.parametrize(
    ("manner", "says"),
    [
        ("missing", "The server answered 404 Not Found"),
        ("cut", "cut off after"),
        ("cut_unmeasured", "cut off"),
        ("cut_chunk", "cut off"),
        ("huge", "at most 256,000,000 bytes"),
    ],
)
def test_a_failed_download_is_one_line_and_nothing_arrives(server, home, manner, says):
    with pytest.raises(Refused, match=says) as refusal:
        import_paths([f"{server}/whole/a.zip", f"{server}/{manner}/b.zip"], home / "library")
    assert "\n" not in str(refusal.value)
    assert not home.exists()


@pytest.mark.parametrize(
    ("manner", "module", "limit", "value", "says"),
    [
        ("silent", downloading, "SILENT_SECONDS", 0.1, "silent for"),
        ("slow", downloading, "TOTAL_SECONDS", -1, "took more than"),
        ("unmeasured", sources, "TOTAL_BYTES", 100, "at most 100 bytes"),
    ],
)
def test_a_download_stops_at_its_limits(
    server, home, monkeypatch, manner, module, limit, value, says
):
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(Refused, match=says):
        import_paths([f"{server}/{manner}/a.zip"], home / "library")
    assert not home.exists()


def test_the_published_bestiary_is_pinned_to_a_commit(monkeypatch):
    monkeypatch.delenv("FRACAS_PUBLISHED")
    (address,) = published()
    assert address.startswith("https://")
    assert address.endswith("/f8968fe8587ac0c7233abb03aa821b7842ac20c6.zip")


@on_screen
async def test_one_key_imports_the_published_bestiary(server, monkeypatch):
    monkeypatch.setenv("FRACAS_PUBLISHED", f"{server}/slow/bestiary.zip")
    async with running(Fracas()) as gm:
        await gm.key("end", "up", "enter")
        assert "F2 downloads the published bestiary" in gm.text
        await gm.key("f2")
        await gm.app.workers.wait_for_complete()
        await gm.pilot.pause()
        assert "1 stat block imported" in gm.text
