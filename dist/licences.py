"""Prints the licences of the libraries that the program and the core are built from, for one target."""

import json
import subprocess
import sys
from pathlib import Path


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], check=True, capture_output=True, text=True).stdout


def main(target: str) -> None:
    packages = ["--package", "nineisles", "--package", "nineisles-libretro"]
    tree = cargo("tree", *packages, "--target", target, "--edges", "no-dev", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    for package in json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]:
        if package["source"] and (package["name"], "v" + package["version"]) in used:
            print(f"{'=' * 80}\n{package['name']} {package['version']}: {package['license']}\n{package['repository']}\n")
            for file in sorted(Path(package["manifest_path"]).parent.iterdir()):
                if file.is_file() and file.name.upper().startswith(("LICEN", "COPYING", "NOTICE")):
                    print(file.read_text(errors="replace"))
            if package["name"] == "lua-src":
                header = min(Path(package["manifest_path"]).parent.glob("lua-5.4*/lua.h")).read_text()
                print(header[header.rindex("/****") :].removesuffix("#endif\n"))


main(sys.argv[1])
