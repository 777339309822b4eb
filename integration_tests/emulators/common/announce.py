"""How an emulator takes its state folder, and tells its starter that it is ready."""

import argparse
import socket
from pathlib import Path


def state_folder(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--state", type=Path, required=True, metavar="DIR")
    state = parser.parse_args().state.resolve()
    state.mkdir(parents=True, exist_ok=True)
    return state


def announce(state, port):
    """Write the port in one step, so that whoever waits for it never reads half."""
    (state / "port.tmp").write_text(str(port))
    (state / "port.tmp").replace(state / "port")


def listen(state):
    """An announced socket on loopback."""
    listener = socket.create_server(("127.0.0.1", 0))
    # Otherwise each answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    announce(state, listener.getsockname()[1])
    return listener
