import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent

os.environ["XDG_CACHE_HOME"] = os.devnull  # so that no test reuses what another found


class Ran(subprocess.CompletedProcess):
    @property
    def json(self):
        return json.loads(self.stdout)

    def refused(self, *words):
        """Bad input: status 2, and a message that holds these words."""
        assert self.returncode == 2, self.stdout + self.stderr
        for word in words:
            assert word in self.stderr
        return True


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def compac(tmp_path):
    """Runs the command in an empty folder. No run may end in a traceback."""

    def run(*words, stdin="", python=()):
        command = [sys.executable, *python, "-m", "compac.tools", *map(str, words)]
        data = stdin.encode() if isinstance(stdin, str) else stdin
        done = subprocess.run(command, cwd=tmp_path, input=data, capture_output=True, timeout=600)
        assert b"Traceback" not in done.stderr, done.stderr.decode()
        return Ran(command, done.returncode, done.stdout.decode(), done.stderr.decode())

    return run


@pytest.fixture
def unforked(monkeypatch):
    """`conform` with each call made in this process, which is quicker."""
    monkeypatch.setattr(
        "compac.oracle.conformance.fork.Fork.call", lambda fork, call, _: fork._function(*call)
    )


@pytest.fixture
def only_judging(monkeypatch, unforked):
    """And without shrinking, which decides no verdict."""
    monkeypatch.setattr("compac.oracle.conformance.session.Session._shrunk", lambda _, found: found)


@pytest.fixture
def write(tmp_path):
    """Writes a file into the folder that `compac` runs in, and returns its name."""

    def put(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(text), encoding="utf-8")
        return name

    return put
