"""The players' page is served safely, and follows the GM. All of it is on the loopback address."""

import asyncio
import json
import re
import socket
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
import segno
from playwright.sync_api import expect
from support.browser import PHONE, TELEVISION, chromium, needs_chromium, watched_page
from support.in_process import fracas, fracas_json
from support.screen import on_screen, playing
from support.sharing import next_scene, request, served
from support.table import Table

from fracas.app.playing.session import Session
from fracas.app.sharing import address
from fracas.app.sharing.audience import MOST_VIEWERS, Audience
from fracas.app.views.qr_code import qr_code

NAME = "<img src=x onerror=alert(1)>"
FIGHT = f'hero Mira hp=14; hero Tam hp=9; foe "{NAME}" hp=6; foe Spy hidden; start first=party'


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "fight.toml"
    fracas("run", path, script=f"{FIGHT}; go Mira")
    return path


def test_the_state_is_what_show_gives_the_players_and_the_save_is_untouched(save):
    with served(save) as url:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\w{20}/", url)
        fracas("run", save, script="damage Mira 3")
        written = save.read_bytes()
        assert json.load(request(f"{url}state")) == fracas_json("show", save, "--players")
    assert save.read_bytes() == written


def test_anything_but_the_three_addresses_gets_404(save):
    with served(save) as url:
        root, secret, _ = url.rsplit("/", 2)
        wrong = ["", "state", f"{secret[:-1]}/", f"{secret}x/state", "%C3%A9/", f"/{secret}/"]
        wrong += [f"{secret}/{rest}" for rest in ("page.css", "../fight.toml", "state/", "%ff")]
        assert {request(f"{root}/{path}").status for path in wrong} == {404}
        assert {request(url, method).status for method in ("POST", "PUT", "DELETE")} == {404}
        assert request(url.removesuffix("/")).headers["location"] == f"/{secret}/"
        policy = request(url).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_the_address_stays_the_same_until_it_is_renewed(save):
    paths = []
    for flags in ([], [], ["--renew"]):
        with served(save, *flags) as url:
            paths.append(urlsplit(url).path)
    assert paths[0] == paths[1] != paths[2]


def test_a_secret_command_sends_nothing(save):
    with served(save) as url, closing(request(f"{url}events")) as events:
        assert next_scene(events)["active"] == "Mira"
        for secret in ("note Plot", "go Spy", "foe Lurker hidden"):
            fracas("run", save, script=secret)
            request(f"{url}state").read()
        fracas("run", save, script="announce Run")
        assert next_scene(events)["announcement"] == "Run"


def test_past_the_limit_a_viewer_is_refused_until_another_leaves(save):
    with served(save) as url, ExitStack() as stack:
        watching = [request(f"{url}events") for _ in range(MOST_VIEWERS)]
        for events in watching:
            stack.callback(events.close)
        assert {events.status for events in watching} == {200}
        refused = request(f"{url}events")
        assert (refused.status, refused.read()) == (503, b"At most 100 can watch at once.")
        watching[0].close()
        assert any(request(f"{url}events").status == 200 for _ in range(1000))


@on_screen
async def test_a_stalled_viewer_holds_nobody_up_and_then_skips_to_the_latest():
    audience = Audience()
    audience.show("0")
    stalled = audience.events()
    quick = audience.events()
    await anext(stalled)
    for number in range(1, 1000):
        audience.show(str(number))
        assert await anext(quick) == b"data: %d\n\n" % number
    assert await anext(stalled) == b"data: 999\n\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--port", "70000"], "A port is a number from 0 to 65535"),
        (["--port", "BUSY"], "is busy"),
        (["nowhere.toml"], "nowhere.toml"),
    ],
)
def test_what_keeps_the_server_from_starting_is_named(arguments, message):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        done = fracas("serve", *(word.replace("BUSY", port) for word in arguments))
    assert done.returncode == 1
    assert message in done.stderr


def test_the_qr_code_holds_every_module_of_the_address():
    url = "http://192.168.100.100:8427/abcdefghijkmnpqrstuv/"
    drawn = []
    for line in qr_code(url).plain.splitlines():
        drawn.append([int(sign in "▀█") for sign in line])
        drawn.append([int(sign in "▄█") for sign in line])
    modules = [list(row) for row in segno.make(url, error="L").matrix]
    assert [row[2:-2] for row in drawn[2 : 2 + len(modules)]] == modules


async def until(gm, words):
    async with asyncio.timeout(60):
        while words not in gm.text:
            await gm.pilot.pause(0.05)


def names(scene):
    return [row["name"] for row in scene["rows"]]


@on_screen
async def test_one_key_shares_the_table_into_the_next_fight(monkeypatch):
    monkeypatch.setattr(address, "USUAL_PORT", 0)
    async with playing("hero Mira hp=9") as gm:
        await gm.press("p")
        await until(gm, "0 watching")
        url = gm.app.sharing.url
        assert url.startswith("http://127.0.0.1:")
        assert url in gm.text
        assert qr_code(url).plain.splitlines()[-2] in gm.text
        await gm.press("⎋")
        with closing(request(f"{url}events")) as events:
            assert names(next_scene(events)) == ["Mira"]
            await until(gm, "shared with 1")
            gm.app.play(Session.begin(Table("steel", "hero Tam stamina=20").fight))
            await until(gm, "Tam")
            assert names(next_scene(events)) == ["Tam"]
            assert "shared with 1" in gm.text
        await gm.press("pR")
        await until(gm, "0 watching")
        assert request(url).status == 404
        assert request(gm.app.sharing.url).status == 200
        url = gm.app.sharing.url
    with pytest.raises(ConnectionRefusedError):
        request(url)


@on_screen
async def test_the_network_is_listened_on_only_while_the_gm_chooses(monkeypatch):
    monkeypatch.setattr(address, "USUAL_PORT", 0)
    monkeypatch.setattr(address, "EVERY_NETWORK", "localhost")
    hosts = []
    async with playing("hero Mira hp=9") as gm:
        await gm.press("p")
        await until(gm, "Only this computer")
        url = gm.app.sharing.url
        order = gm.app.sharing._order

        def note_host(**words):
            hosts.append(words["host"])
            order(**words)

        monkeypatch.setattr(gm.app.sharing, "_order", note_host)
        for _ in range(2):
            await gm.press("n")
            await until(gm, "0 watching")
            assert gm.app.sharing.url == url
    assert hosts == ["localhost", "127.0.0.1"]


@on_screen
async def test_the_fight_goes_on_when_the_port_is_busy_or_the_server_dies(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(address, "USUAL_PORT", other.getsockname()[1])
        async with playing("hero Mira hp=9") as gm:
            await gm.press("p")
            await until(gm, "is busy")
            await gm.press("f")
            await until(gm, "0 watching")
            url = gm.app.sharing.url
            await gm.press("⎋")
            gm.app.sharing._process.kill()
            await until(gm, "not shared")
            await gm.press("da2⏎")
            assert gm.table.pool("Mira", "hp") == 7
            await gm.press("p")
            await until(gm, url)
            await gm.press("x")
            assert "shared" not in gm.text


@needs_chromium
def test_a_phone_and_a_tv_follow_through_a_restart_and_into_the_next_fight(save, tmp_path):
    expect.set_options(timeout=60_000)
    with chromium() as browser:
        phone = watched_page(browser, PHONE)
        television = watched_page(browser, TELEVISION, color_scheme="dark")
        pages = (phone, television)
        with served() as url:
            for page in pages:
                page.goto(url)
                expect(page.locator("#acting")).to_have_text("Mira acts")
                expect(page.locator("#others .name")).to_have_text([NAME])
            phone.select_option("#hero", "Tam")
            expect(phone.locator("#party .name")).to_have_text(["Tam", "Mira"])
            fracas("run", save, script="go c; cond Tam prone; announce <b>Run</b>")
            expect(phone.locator("#next")).to_contain_text("You are next.")
            expect(television.locator("#announcement")).to_have_text("<b>Run</b>")
            expect(phone.locator(".mine .effect")).to_contain_text("Prone")
            expect(television.locator("#party .done")).to_contain_text("Mira")
        for page in pages:
            expect(page.locator("#stale")).to_contain_text("Out of date")
        fracas("run", save, script="go Tam")
        with served(port=urlsplit(url).port):
            expect(phone.locator("#acting")).to_have_text("Your turn, Tam!")
            expect(television.locator("#acting")).to_have_text("Tam acts")
            crowd = "map 20x14; hero Tam hp=9 at=a1; add Goblin x30 at=k7; zone Fire c3:d4"
            fracas("run", tmp_path / "next.toml", script=crowd)
            for page in pages:
                expect(page.locator(".token")).to_have_count(31)
                expect(page.locator("#stale")).to_be_hidden()
            expect(television.locator("#others .card").last).to_be_in_viewport(ratio=0.99)
            phone.reload()
            expect(phone.locator(".mine")).to_contain_text("Tam")
        for page in pages:
            widths = page.evaluate("[document.documentElement.scrollWidth, innerWidth]")
            assert widths[0] <= widths[1]
            assert page.locator("img").count() == 0
            assert page.surprises == []
            assert all(each.startswith(url) for each in page.requests_made)
