"""The gate, killed at moments spread over its whole run."""

import hashlib
import random
import subprocess
import time

import pytest
from support.contracts import odcs

KILLS = 100


@pytest.mark.soak
@pytest.mark.parametrize("ending", ["csv", "parquet"])
def test_after_any_kill_each_file_is_whole_or_absent(project, duckdb, build, ending):
    project.write("contract.yaml", odcs("name: v, required: true, unique: true"))
    duckdb("COPY (SELECT i AS n, if(i % 9 = 0, NULL, md5(i::TEXT)) AS v FROM range(500000) t(i)) TO 'data.csv'")
    good, bad = project.folder / f"good.{ending}", project.folder / f"bad.{ending}"
    command = [build / "troth", "gate", "contract.yaml", "--data=data.csv", f"--accept={good}", f"--reject={bad}"]

    def start():
        good.unlink(missing_ok=True)
        bad.unlink(missing_ok=True)
        return subprocess.Popen(command, cwd=project.folder, stdout=subprocess.DEVNULL, env={"TMPDIR": "."})

    def digests():
        return [hashlib.sha256(path.read_bytes()).digest() if path.exists() else None for path in (good, bad)]

    started = time.monotonic()
    assert start().wait() == 0
    seconds, whole, chance = time.monotonic() - started, digests(), random.Random(1)
    for _ in range(KILLS):
        running = start()
        time.sleep(chance.uniform(0, seconds * 1.1))
        running.kill()
        running.wait()
        assert digests() in ([None, None], [None, whole[1]], whole)
