"""A real PostgreSQL of the tests' own, on loopback."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from tests.support.programs import find_program, free_port, wait_for


class Postgres:
    def __init__(self):
        self.port = free_port()
        self._bin = find_program("initdb", "usr/lib/postgresql/*/bin").parent
        # Not under pytest's folder, which only its owner may enter: PostgreSQL won't run as root.
        self._folder = Path(tempfile.mkdtemp(prefix="boxnight-postgres-"))
        self._log = self._folder / "log"
        self._as = {"cwd": self._folder, "env": {"LC_ALL": "C"}}
        self._names = (f"test{number}" for number in itertools.count())
        self._process = None
        if os.geteuid() == 0:
            shutil.chown(self._folder, "nobody")
            self._as["user"] = "nobody"
        options = ["-Ddata", "-Uboxnight", "-EUTF8", "--auth=trust", "--no-sync"]
        subprocess.run(
            [self._bin / "initdb", *options], check=True, capture_output=True, **self._as
        )

    def url(self, name):
        return f"postgresql://boxnight@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """In truth a schema, which is as empty and takes hundreds of files fewer."""
        self.start()
        name = next(self._names)
        self.sql(self.url("postgres"), f"CREATE SCHEMA {name}")
        return self.url(f"postgres?options=-csearch_path%3D{name}")

    def sql(self, url, statement):
        command = [self._bin / "psql", "-XAt", "-c", statement, url]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()

    def dump(self, url):
        """Bare statements, which any later PostgreSQL runs."""
        command = [self._bin / "pg_dump", "--inserts", "--no-owner", "--no-privileges", url]
        lines = subprocess.check_output(command, encoding="utf-8").splitlines(keepends=True)
        return "".join(line for line in lines if not line.startswith(("--", "\\", "SET ", "\n")))

    def restore(self, file):
        name = next(self._names)
        self.sql(self.url("postgres"), f"CREATE DATABASE {name}")
        self.sql(self.url(name), file.read_text("utf-8"))
        return self.url(name)

    def start(self):
        if self._process:
            return
        options = ["-Ddata", "-h127.0.0.1", f"-p{self.port}", "-k", "", "-F", "-B1000"]
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [self._bin / "postgres", *options], stderr=log, **self._as
            )
        wait_for(lambda: "ready to accept" in self._log.read_text(), self._process, self._log)

    def stop(self, *, crash=False):
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait()
            self._process = None

    def save(self):
        """Stops, and keeps a copy of every database as it is now."""
        self.stop()
        shutil.rmtree(self._folder / "saved", ignore_errors=True)
        subprocess.run([shutil.which("cp"), "-a", "data", "saved"], check=True, **self._as)

    def go_back(self):
        """Crashes, and comes back as it was saved, like a replica that lags."""
        self.stop(crash=True)
        shutil.rmtree(self._folder / "data")
        (self._folder / "saved").rename(self._folder / "data")
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop(crash=True)
        shutil.rmtree(self._folder)
