"""The `tableside` command."""

import argparse
import logging
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tableside.site.build import build
from tableside.site.node import BuildError
from tableside.site.server import local_addresses, server

_PORTS = range(65536)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("tableside", description="Build or serve the Tableside site.")
    commands = parser.add_subparsers(dest="command", required=True)
    building = commands.add_parser("build", help="write the static site into a folder")
    building.add_argument("folder", type=Path, metavar="DIR")
    serving = commands.add_parser("serve", help="build the site and serve it")
    serving.add_argument("--port", type=int, default=8000, help="8000 unless given; 0 picks one")
    serving.add_argument("--lan", action="store_true", help="also serve phones on this network")
    return parser


def _serve(port: int, *, lan: bool) -> None:
    if port not in _PORTS:
        raise BuildError(f"The port must be from 0 to {_PORTS[-1]}, not {port}.")
    with tempfile.TemporaryDirectory() as site:
        try:
            listening = server(Path(site), "0.0.0.0" if lan else "127.0.0.1", port)
        except OSError as error:
            raise BuildError(f"Port {port}: {error.strerror}. Pick another with --port.") from None
        with listening, suppress(KeyboardInterrupt):
            build(Path(site))
            print(f"Tableside is at http://127.0.0.1:{listening.server_port}/", flush=True)
            for address in local_addresses() if lan else ():
                print(f"Phones open http://{address}:{listening.server_port}/", flush=True)
            listening.serve_forever()


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    # Progress goes to standard error, so that the first line of output is the result.
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        if options.command == "build":
            build(options.folder)
            print(f"The site is in {options.folder}")
        else:
            _serve(options.port, lan=options.lan)
    except (BuildError, OSError) as error:
        sys.exit(f"tableside: {error}")
