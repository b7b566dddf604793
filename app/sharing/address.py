"""Where the players' page is: its host, its port, and the secret that ends its address."""

import errno
import re
import secrets
import socket
from contextlib import suppress
from pathlib import Path

from fracas.app.home.folders import home
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import printable
from fracas.saves.disk import write_file

THIS_MACHINE = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"
USUAL_PORT = 8427
# Twenty of these hold 100 bits. None looks like another, since a TV's address is typed by hand.
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_SECRET_LENGTH = 20
# It is reserved for documentation, and so is reached by the usual route if by any.
_FAR_AWAY = ("192.0.2.1", 9)


def _secret_path() -> Path:
    return home() / "address.txt"


def current_secret() -> str:
    """Return the secret in the page's address. It is made when first wanted, and then kept."""
    with suppress(OSError):
        kept = _secret_path().read_text(encoding="ascii", errors="replace").strip()
        if re.fullmatch(f"[{_LETTERS}]{{{_SECRET_LENGTH}}}", kept):
            return kept
    return renew_secret()


def renew_secret() -> str:
    """Make, keep and return a new secret. Raises Refused if it cannot be kept."""
    secret = "".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))
    path = _secret_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        write_file(path, f"{secret}\n".encode())
    except OSError as error:
        raise Refused(printable(f"{path}: {error.strerror}.")) from None
    return secret


def listen(host: str, port: int) -> socket.socket:
    """Return a socket that listens there, or raise Refused."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise Refused(printable(_why_not(host, port, error))) from None


def _why_not(host: str, port: int, error: Exception) -> str:
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        return f"Port {port} is busy: another program, or another Fracas, is using it."
    reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
    return f"Fracas cannot listen on {host}, port {port}: {reason}."


def page_url(listener: socket.socket, secret: str) -> str:
    """Return the address at which players open the page."""
    host, port, *_ = listener.getsockname()
    if host in (EVERY_NETWORK, "::"):
        host = _on_the_local_network()
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}/{secret}/"


def _on_the_local_network() -> str:
    """Return this machine's address on its network, or its own if it is on none."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_FAR_AWAY)  # That only picks a route, and sends nothing.
        except OSError:
            return THIS_MACHINE
        return str(probe.getsockname()[0])
