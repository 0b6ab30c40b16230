import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]


def test_every_package_is_listed():
    found = {
        ".".join([name, *file.parent.relative_to(ROOT / folder).parts])
        for name, folder in SETUP["package-dir"].items()
        for file in (ROOT / folder).rglob("__init__.py")
    }
    assert found == set(SETUP["packages"])


def test_a_wheel_answers_from_the_starter_in_another_folder(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in SETUP["package-dir"].values():
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, source)
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--no-compile",
        "--no-build-isolation",
    ]
    subprocess.run([*pip, "--target", site, source], check=True)
    shutil.rmtree(source)

    program = (
        "import indonet.cli, indonet.data, sys; assert indonet.data.__file__.startswith(sys.argv.pop(1));"
        "indonet.cli.main()"
    )
    command = [
        sys.executable,
        "-c",
        program,
        site,
        "translate",
        "झाड",
        "--from",
        "mr",
        "--to",
        "gu",
        "--json",
    ]
    answer = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)})
    assert json.loads(answer)["results"][0]["lemma"] == "વૃક્ષ"
