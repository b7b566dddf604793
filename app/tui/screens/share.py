"""Sharing the table: the QR code and the address of the players' page."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from fracas.app.sharing import address
from fracas.app.sharing.control import Sharing
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import bindings
from fracas.app.views.advice import hint
from fracas.app.views.qr_code import qr_code
from fracas.rules.core.basics.errors import Refused

_ONLY_HERE = "Only this computer can open the page, as for a TV on its cable."
_ON_THE_NETWORK = "Anyone on this network who has the address can watch. Players scan the code."
_NO_NETWORK = "This computer is on no network, so only it can open the page."


class ShareScreen(Dialog):
    """Shows how the players reach their page. It stays shared once this is closed."""

    DEFAULT_CSS = """
    ShareScreen #url { text-style: bold; }
    ShareScreen Horizontal { height: auto; margin-top: 1; }
    ShareScreen #code { width: auto; margin-right: 2; }
    ShareScreen #words { width: 1fr; }
    """
    BINDINGS = [Binding("enter", "dismiss"), *bindings("share")]

    def __init__(self, sharing: Sharing) -> None:
        super().__init__()
        self._sharing = sharing
        self._url = Static(id="url")
        self._code = Static(id="code")
        self._words = Static(id="words")

    def compose(self) -> ComposeResult:
        self.show_news()
        body = Vertical(self._url, Horizontal(self._code, self._words))
        body.styles.width = 80
        yield self.framed(body, "The players' page", small=True)

    def handlers(self) -> Handlers:
        return {
            "network": self._switch_network,
            "open": self._open,
            "renew": self._renew,
            "again": self._try_again,
            "port": self._use_a_free_port,
            "stop": self._stop,
        }

    def show_news(self) -> None:
        """Show how the server fares now."""
        sharing = self._sharing
        self._url.update(Text(sharing.url))
        self._code.update(qr_code(sharing.url) if sharing.url else "")
        if sharing.problem:
            words = [Text(sharing.problem, "bold red"), Text("The fight goes on.")]
            labels = {"again": "try again", "port": "use a free port", "stop": "stop sharing"}
        else:
            words = self._how_it_is_shared()
            labels = {
                "network": self._other_network(),
                "open": "open it in the browser",
                "renew": "change the address, shutting out whoever has this one",
                "stop": "stop sharing",
            }
        keys = [hint(key, f" {label}") for key, label in self.host.keys_of("share").hints(labels)]
        self._words.update(Text("\n").join([*words, Text(), *keys]))

    def _how_it_is_shared(self) -> list[Text]:
        sharing = self._sharing
        if not sharing.url:
            return [Text("Starting…")]
        if not sharing.is_on_the_network:
            reach = _ONLY_HERE
        elif f"//{address.THIS_MACHINE}:" in sharing.url:
            reach = _NO_NETWORK
        else:
            reach = _ON_THE_NETWORK
        return [Text(reach), Text(), Text(f"{sharing.viewers} watching", "bold green")]

    def _other_network(self) -> str:
        if self._sharing.is_on_the_network:
            return "keep it to this computer"
        return "share it with the phones on this network"

    def _switch_network(self) -> None:
        self._sharing.is_on_the_network = not self._sharing.is_on_the_network
        self._sharing.start()

    def _open(self) -> None:
        if self._sharing.url:
            self.app.open_url(self._sharing.url)

    def _renew(self) -> None:
        try:
            address.renew_secret()
        except Refused as problem:
            self.host.complain(problem)
        else:
            self._sharing.start()

    def _try_again(self) -> None:
        if self._sharing.problem:
            self._sharing.start()

    def _use_a_free_port(self) -> None:
        if self._sharing.problem:
            self._sharing.port = 0
            self._sharing.start()

    def _stop(self) -> None:
        self._sharing.stop()
        self.dismiss()
