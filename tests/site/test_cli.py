import socket

import pytest

from tableside.site import cli


@pytest.fixture
def served(monkeypatch):
    """Runs `serve` up to its loop, and gives the address that it was asked to listen on."""
    hosts = []
    real_server = cli.server

    def server(site, host, port):
        hosts.append(host)
        listening = real_server(site, "127.0.0.1", port)
        monkeypatch.setattr(listening, "serve_forever", lambda: None)
        return listening

    monkeypatch.setattr(cli, "server", server)
    monkeypatch.setattr(cli, "build", lambda _: None)
    monkeypatch.setattr(cli, "local_addresses", lambda: ["192.0.2.7"])
    return hosts


def test_the_network_is_served_only_on_request(served, capsys):
    cli.main(["serve", "--port", "0"])
    assert "Phones" not in capsys.readouterr().out
    cli.main(["serve", "--port", "0", "--lan"])
    assert "Phones open http://192.0.2.7:" in capsys.readouterr().out
    assert served == ["127.0.0.1", "0.0.0.0"]


def test_a_busy_port_gets_a_message():
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(SystemExit, match="--port"):
        cli.main(["serve", "--port", str(busy.getsockname()[1])])
