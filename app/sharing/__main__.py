"""The server as the GM's app runs it: see `Sharing`, which is at the other end of these pipes.

Each line of input or output is one JSON object. The first line of input says where to listen, and
each later one which save to follow. The server ends when its input does, and so with the app.
"""

import json
import sys
from pathlib import Path
from threading import Thread

from fracas.app.playing.following import Follower
from fracas.app.sharing.server import Server
from fracas.rules.core.basics.errors import Problem
from fracas.rules.systems import SYSTEMS


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


def _take_orders(follower: Follower, server: Server) -> None:
    for line in sys.stdin:
        follower.save = Path(json.loads(line)["save"])
    server.stop()


def _main() -> None:
    orders = json.loads(sys.stdin.readline())
    SYSTEMS.update(orders["systems"])
    follower = Follower(None)
    follower.save = Path(orders["save"])
    try:
        server = Server(orders["host"], orders["port"], orders["secret"], follower)
    except Problem as problem:
        _tell(problem=str(problem))
        return
    _tell(url=server.url)
    Thread(target=_take_orders, args=(follower, server), daemon=True).start()
    server.run(lambda count: _tell(viewers=count))


if __name__ == "__main__":
    _main()
