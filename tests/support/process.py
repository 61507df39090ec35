"""`boxnight serve` in a process of its own, which a test can kill."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import boxnight
from tests.support.programs import wait_for


class ServerProcess:
    """It starts again on the same port. `log` is all that it has ever printed."""

    def __init__(self, database, *flags, **variables):
        self.port = 0
        self._flags = [*([f"--db={database}"] if database else []), *flags]
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        self._log.touch()
        self._environment = {
            **{name: value for name, value in os.environ.items() if "BOXNIGHT" not in name},
            "PYTHONPATH": str(Path(boxnight.__file__).parent.parent),
            "BOXNIGHT_MODEL": self._folder.name,  # which has none, so none is downloaded
            **variables,
        }

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self._log.read_text("utf-8")

    def start(self):
        command = [sys.executable, "-m", "boxnight", "serve", "--host=127.0.0.1", *self._flags]
        before = len(self.log)
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, f"--port={self.port}"], stdout=log, stderr=log, env=self._environment
            )
        wait_for(lambda: "Ctrl-C stops" in self.log[before:], self.process, self._log)
        self.port = self.port or int(re.search(r"http://127\.0\.0\.1:(\d+)", self.log[before:])[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
        print(f"The log of {self.url}:\n{self.log}")  # which pytest shows if the test fails
        self._folder.cleanup()
