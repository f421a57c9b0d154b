"""A loopback server that behaves like GitHub Pages, and can be slowed down or cut off."""

import gzip
import threading
import time
from contextlib import suppress
from functools import lru_cache
from http.server import ThreadingHTTPServer
from urllib.parse import urlsplit

from tableside.site.server import SiteHandler

SUB_PATH = "/tableside/"
CHUNK = 16_384


@lru_cache(maxsize=64)
def compressed(content):
    return gzip.compress(content, compresslevel=6)


def as_sent(path):
    """A file's bytes on the wire, and whether they are gzipped."""
    content = path.read_bytes()
    return (content, False) if path.suffix in (".zip", ".png") else (compressed(content), True)


class Handler(SiteHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):  # noqa: N802
        pages = self.server
        time.sleep(pages.latency)
        name = urlsplit(self.path).path.removeprefix(SUB_PATH) or "index.html"
        path = pages.others.get(name, pages.site / name)
        if pages.is_down:
            self.close_connection = True
        elif (name.startswith("/") and name not in pages.others) or not path.is_file():
            self.send_error(404)
        else:
            pages.requests.append(name)
            self.send_file(path, cut=pages.cut and name.endswith(pages.cut))

    def send_file(self, path, *, cut):
        body, zipped = as_sent(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", self.server.cache_control)
        if zipped:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        if cut:
            body, self.close_connection = body[: len(body) // 2], True
        for start in range(0, len(body), CHUNK):
            if start and ".wasm" in path.suffixes:
                self.server.wasm_allowed.wait()
            self.wfile.write(self.server.paced(body[start : start + CHUNK]))

    def handle(self):
        with suppress(ConnectionError):
            super().handle()


class Pages(ThreadingHTTPServer):
    def __init__(self, site, *, bits_per_second=None, latency=0):
        super().__init__(("127.0.0.1", 0), Handler)
        self.site = site
        # Files of another site on the same origin, by their absolute address.
        self.others = {}
        self.latency = latency
        self.bits_per_second = bits_per_second
        self.cache_control = "max-age=600"
        self.requests = []
        self.sent = 0
        self.cut = None
        self.is_down = False
        self.wasm_allowed = threading.Event()
        self.wasm_allowed.set()
        self._line = threading.Lock()
        self._free_at = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}{SUB_PATH}"

    def paced(self, chunk):
        """Wait for this chunk's turn on a line that all connections share."""
        with self._line:
            self.sent += len(chunk)
            if not self.bits_per_second:
                return chunk
            # A few milliseconds of slack keep late wake-ups from slowing the line further.
            start = max(self._free_at, time.monotonic() - 0.01)
            self._free_at = due = start + 8 * len(chunk) / self.bits_per_second
        time.sleep(max(due - time.monotonic(), 0))
        return chunk

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.wasm_allowed.set()
        self.shutdown()
        self.server_close()
