"""The command `resample-lab`, which opens the whole lab in a browser."""

import argparse
import contextlib
import errno
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from typing import Any

# The same each time, since a browser keeps tables and progress by address.
_USUAL_PORT = 8753


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: Any) -> None:
        pass


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="resample-lab", description="Opens Resample Lab in your browser. Nothing leaves this machine."
    )
    parser.add_argument(
        "--port", type=int, default=_USUAL_PORT, help="%(default)s unless given; 0 takes any that is free"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    options = parser.parse_args()
    handler = partial(_Quiet, directory=str(files("resample_lab") / "static"))
    try:
        server = ThreadingHTTPServer(("127.0.0.1", options.port), handler)
    except (OSError, OverflowError) as error:
        is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
        parser.exit(
            1,
            f"Port {options.port} {'is in use, perhaps by the lab itself' if is_taken else 'cannot be used'}; choose another with --port.\n",
        )
    address = f"http://127.0.0.1:{server.server_port}/"
    print(f"Resample Lab is at {address} until you press Ctrl-C.", flush=True)
    if not options.no_browser:
        webbrowser.open(address)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
