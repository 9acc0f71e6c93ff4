import subprocess
import sys
from urllib.request import urlopen
from zipfile import ZipFile

from tests.messages import ROOT
from tests.serving import served


def test_the_wheel_serves_from_any_folder_with_its_data_outside_the_package(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "installed"))
    monkeypatch.delenv("TRAINER_DATA", raising=False)
    for home in ("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(home, str(tmp_path / "home"))

    with served(cwd=tmp_path) as server:
        assert f"Data: {(tmp_path / 'home').resolve()}" in server.printed
        page = urlopen(f"{server.url}/sign-in").read().decode()
        stylesheet = page.split('rel="stylesheet" href="')[1].partition('"')[0]
        assert b"--baize" in urlopen(server.url + stylesheet).read()
