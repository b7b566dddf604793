"""Random commands, while the real server follows the save and a viewer watches."""

import json
from contextlib import closing

import pytest
from support.chaos import play, sample_fight
from support.sharing import next_scene, request, served
from support.systems import SYSTEMS

from fracas.app.playing.session import Session
from fracas.app.reports.json_report import players_report
from fracas.app.reports.snapshot import Snapshot


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_server_keeps_up_with_a_random_fight(system, scale, tmp_path):
    path = tmp_path / "fight.toml"
    fight = sample_fight(system, 0)
    with (
        closing(Session.create(fight, path)) as session,
        served(path) as url,
        closing(request(f"{url}events")) as events,
    ):
        assert next_scene(events)
        for line in play(fight, 0, 10 * scale):
            session.save()
            expected = json.dumps(players_report(Snapshot.of(fight.system, fight.history)))
            assert json.load(request(f"{url}state")) == json.loads(expected), line
        fight.perform("announce Over", session.dice)
        session.save()
        while next_scene(events)["announcement"] != "Over":
            pass
