"""A web server of our own, on this machine, that can misbehave in the ways that real ones do."""

from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread


class _Handler(BaseHTTPRequestHandler):
    """Serves the server's `body` in the manner that the path's first part names."""

    def do_GET(self):
        manner = self.path.split("/")[1]
        with suppress(ConnectionError):
            getattr(self, f"_{manner}", self._missing)(self.server.body)

    def _begin(self, status=200, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def _whole(self, body):
        self._begin(content_length=len(body))
        self.wfile.write(body)

    def _unmeasured(self, body):
        self._begin()
        self.wfile.write(body)

    def _moved(self, body):
        self._begin(302, location="/whole/bestiary.zip")

    def _slow(self, body):
        self._begin(content_length=len(body))
        step = len(body) // 10 + 1
        for start in range(0, len(body), step):
            self.wfile.write(body[start : start + step])
            self.server.closing.wait(self.server.pause)

    def _silent(self, body):
        self._begin(content_length=len(body))
        self.wfile.write(body[:10])
        self.server.closing.wait()

    def _cut(self, body):
        self._begin(content_length=len(body))
        self.wfile.write(body[:-30])

    def _cut_unmeasured(self, body):
        self._unmeasured(body[:-30])

    def _cut_chunk(self, body):
        self._begin(transfer_encoding="chunked")
        self.wfile.write(b"%x\r\n%s" % (len(body), body[:-30]))

    def _huge(self, body):
        self._begin(content_length=10**10)

    def _missing(self, body):
        self.send_error(404)

    def log_message(self, *_):
        pass


@contextmanager
def serving(body, pause=0.01):
    """Serve those bytes, and yield the server's address. `pause` is between a slow one's pieces."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.body = body
        server.pause = pause
        server.closing = Event()
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.closing.set()
            server.shutdown()
