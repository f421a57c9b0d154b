import socket
from contextlib import ExitStack

from tableside.site.server import server

PHONES, CONNECTIONS_EACH = 8, 6


def test_a_table_of_phones_that_connect_at_once_are_all_served(tmp_path):
    (tmp_path / "index.html").write_text("Tableside")
    with server(tmp_path, "127.0.0.1", 0) as listening, ExitStack() as stack:
        # Nothing is accepted yet, so all of these have to fit the backlog.
        waiting = [
            stack.enter_context(socket.create_connection(listening.server_address, timeout=10))
            for _ in range(PHONES * CONNECTIONS_EACH)
        ]
        for connection in waiting:
            connection.sendall(b"GET / HTTP/1.0\r\n\r\n")
            listening.handle_request()
            with connection.makefile("rb") as answer:
                assert answer.read().endswith(b"Tableside")
