import os
import pty
import select
import shutil
import subprocess

import pytest


@pytest.fixture
def payments(project, root):
    """A project that holds the payments example: contract.yaml, and payments.csv with two bad rows."""
    shutil.copytree(root / "examples/payments", project.folder, dirs_exist_ok=True)
    return project


@pytest.fixture
def start(payments, build):
    """Start the program in the payments project, with the streams that a test chooses."""
    children = []

    def run(*arguments, env=None, **streams):
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **(env or {})}
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
        children.append(
            subprocess.Popen([build / "troth", *arguments], cwd=payments.folder, env=environment, **streams)
        )
        return children[-1]

    yield run
    for child in children:
        child.kill()
        child.wait()


class Terminal:
    """A pseudo-terminal. Give `device` to the program."""

    def __init__(self):
        self.screen, self.device = pty.openpty()
        self.seen = b""

    def read(self, wait=0):
        """All that has been shown so far."""
        while select.select([self.screen], [], [], wait)[0]:
            self.seen += os.read(self.screen, 65536)
            wait = 0
        return self.seen.decode(errors="replace")


@pytest.fixture
def terminal():
    made = Terminal()
    yield made
    os.close(made.screen)
    os.close(made.device)
