"""Check that includes point one way: a folder of src/ includes only itself and the folders before it in LAYERS."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = "base contract format lint source sql engine check gate monitor report api cli".split()  # noqa: SIM905
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def file_faults(source: Path, path: Path) -> Iterator[str]:
    layer = path.relative_to(source).parts[0]
    if layer not in LAYERS:
        yield f"{path}: {layer} has no place in LAYERS"
        return
    for number, line in enumerate(path.read_text().splitlines(), start=1):
        if not (include := INCLUDE.match(line)):
            continue
        target = include[1].split("/")[0]
        if ".." in include[1].split("/"):
            yield f"{path}:{number}: name the header from src/, without .."
        elif target in LAYERS[LAYERS.index(layer) + 1 :]:
            yield f"{path}:{number}: {layer} may not include {target}"


def main(source: Path) -> int:
    paths = sorted(path for path in source.rglob("*") if path.suffix in (".c", ".cc", ".h"))
    faults = [fault for path in paths for fault in file_faults(source, path)]
    if not paths:
        faults.append(f"{source}: no source files")
    print("\n".join(faults) or f"includes point one way in {len(paths)} files")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
