"""The wheel, away from the checkout."""

import os
import subprocess
import sys
import venv
from zipfile import ZipFile

import pytest

from tests.messages import ROOT
from tests.remote import Remote
from tests.serving import TRAINER, served


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def grade_a_drill(command, folder, path=""):
    home = folder / "home"
    homes = dict.fromkeys(("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(home))
    env = {**homes, "PYTHONPATH": str(path), "TRAINER_DATA": ""}
    with served(command=command, cwd=folder, env=env) as server:
        assert f"Data: {home.resolve()}" in server.printed
        admin, ana = Remote(server.url), Remote(server.url)
        admin.make_the_admin(server.printed)
        ana.use_link(admin.add("ana", "trainee"))
        ana.sit(next(home.rglob("trainer.db")).parent)
        page = Remote(server.url).get("/sign-in", {"Accept-Language": "es"}).text
        assert "Contraseña" in page
        stylesheet = page.split('rel="stylesheet" href="')[1].partition('"')[0]
        assert "--baize" in ana.get(stylesheet).text


def test_unpacked_it_grades_a_drill_with_its_data_outside_the_package(wheel, tmp_path):
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "unpacked")
    grade_a_drill(TRAINER, tmp_path, path=tmp_path / "unpacked")


@pytest.mark.skipif(
    not os.environ.get("TRAINER_TEST_INSTALL"),
    reason="It downloads the dependencies: set TRAINER_TEST_INSTALL=1",
)
def test_installed_with_only_its_declared_dependencies_it_grades_a_drill(
    wheel, tmp_path, monkeypatch
):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(tmp_path / "venv", symlinks=os.name == "posix")
    scripts = tmp_path / "venv" / ("bin" if os.name == "posix" else "Scripts")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "venv"]
    install = ["install", "--quiet", "--no-compile", "-c", ROOT / "requirements.lock", wheel]
    subprocess.run([*pip, *install], cwd=tmp_path, check=True, timeout=600)
    grade_a_drill((scripts / "trainer",), tmp_path)
