"""Serves a built site."""

import socket
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import ifaddr


class SiteHandler(SimpleHTTPRequestHandler):
    # The system's own table can lack these or have them wrong, and browsers insist on them.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".txt": "text/plain; charset=utf-8",
    }

    def log_message(self, format: str, *args: object) -> None:  # noqa: A002
        """Stay quiet, so that the address remains on screen."""


class SiteServer(ThreadingHTTPServer):
    # Each phone opens six connections at once, and the default lets only five wait.
    request_queue_size = socket.SOMAXCONN


def server(site: Path, host: str, port: int) -> SiteServer:
    return SiteServer((host, port), partial(SiteHandler, directory=str(site)))


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, other than loopback."""
    found = (address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips)
    return [ip for ip in found if isinstance(ip, str) and not ip.startswith("127.")]
