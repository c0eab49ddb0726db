"""Follows docs/tutorial.md: saves its files, and runs its commands that need no engine."""

import re
import shlex
import subprocess
import sys

from tests.matches.helpers import ROOT

TEXT = (ROOT / "docs/tutorial.md").read_text("utf-8")
NEEDS_MORE = re.compile(r"openbw|package|pip |venv|--watch")


def test_the_tutorial_works(tmp_path):
    folder, ran = tmp_path, 0
    for kind, title, block in re.findall(r'```(\w+)(?: title="(.*?)")?\n(.*?)```', TEXT, re.DOTALL):
        if title:
            (folder / title).write_text(block, "utf-8")
        for line in block.splitlines() if kind == "sh" and not NEEDS_MORE.search(block) else ():
            program, *words = shlex.split(line, comments=True)
            if program == "cd":
                folder /= words[0]
                continue
            start = {"praetor": ["-m", "bot"], "pytest": ["-m", "pytest"], "python": []}[program]
            done = subprocess.run(
                [sys.executable, *start, *words], cwd=folder, capture_output=True, text=True
            )
            assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
            assert not re.search(r"errors: [1-9]| error: ", done.stdout), done.stdout
            ran += 1
    assert ran >= 8 and (folder / "game.html").exists()
