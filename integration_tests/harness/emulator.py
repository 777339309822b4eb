"""Starts an emulator server on loopback, and stops it."""

import contextlib
import json
import os
import subprocess
import time

from harness import OFFLINE_ENV, REPOSITORY

EMULATORS = REPOSITORY / "integration_tests" / "emulators"
START_SECONDS = 180


class Emulator:
    def __init__(self, name, environment, state):
        python = REPOSITORY / ".venvs" / environment / "bin" / "python"
        assert python.exists(), f"{python} is missing; run `make install`"
        self.state = state
        self.bytes_read = 0
        with (state / "server.log").open("w") as log:
            self.process = subprocess.Popen(
                [python, EMULATORS / name / "server.py", "--state", state],
                env=os.environ | OFFLINE_ENV | {"PYTHONPATH": str(EMULATORS / "common")},
                cwd=state,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        deadline = time.monotonic() + START_SECONDS
        while not (state / "port").exists():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"{name} did not start:\n{(state / 'server.log').read_text()}")
            time.sleep(0.1)
        self.port = int((state / "port").read_text())

    def statements(self):
        with contextlib.suppress(FileNotFoundError):
            lines = (self.state / "statements.jsonl").read_text().splitlines()
            return [json.loads(line) for line in lines]
        return []

    def new_statements(self):
        """Each statement once. The log grows to megabytes, so it is not read from its start."""
        with (
            contextlib.suppress(FileNotFoundError),
            (self.state / "statements.jsonl").open("rb") as log,
        ):
            log.seek(self.bytes_read)
            for line in log:
                if line.endswith(b"\n"):
                    self.bytes_read += len(line)
                    yield json.loads(line)

    def stop(self):
        self.process.terminate()
        self.process.wait()
