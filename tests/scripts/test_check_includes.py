import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("name", "include", "status", "message"),
    [
        ("check/plan.c", '"base/text.h"', 0, "includes point one way"),
        ("base/text.c", '"check/plan.h"', 1, "text.c:1: base may not include check"),
        ("source/json.cc", "<engine/engine.h>", 1, "source may not include engine"),
        ("base/text.h", '"../check/plan.h"', 1, "without .."),
        ("novel/thing.c", "<stdio.h>", 1, "novel has no place in LAYERS"),
        ("README", "<stdio.h>", 1, "no source files"),
    ],
)
def test_only_includes_toward_base_pass(project, root, name, include, status, message):
    project.write(name, f"#include {include}\n")
    command = [sys.executable, root / "scripts/check_includes.py", project.folder]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == status and message in run.stdout
