import os
import re
import select
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.browser.driving import demo_folder
from tests.remote import Remote, stored
from tests.serving import environment, served
from trainer.cli import main
from trainer.web.serving.folders import data_folder, secret_key


def test_it_serves_on_loopback_and_keeps_its_data_private(tmp_path):
    data = tmp_path / "casino"
    with served(data=data) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert f"Data: {data.resolve()}" in server.printed
        assert re.search(rf"{server.url}/link/\S+", server.printed)
        assert {"trainer.db", "secret.key"} <= {path.name for path in data.iterdir()}
        if os.name == "posix":
            assert {path.stat().st_mode & 0o077 for path in (data, *data.iterdir())} == {0}


def test_a_port_in_use_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "trainer", "serve", "--port", str(port)]
        env = environment(tmp_path)
        result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Error: Cannot listen on 127.0.0.1:{port}")


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_data_that_came_with_loose_modes_is_made_private(tmp_path, monkeypatch):
    monkeypatch.setenv("TRAINER_DATA", str(tmp_path))
    paths = [tmp_path / name for name in ("trainer.db", "trainer.db-wal", "secret.key", "")]
    for path in paths:
        path.touch()
        path.chmod(0o755)
    data_folder()
    assert {path.stat().st_mode & 0o777 for path in paths} == {0o700}

    tmp_path.chmod(0o1777)
    with pytest.raises(OSError, match="a folder of its own"):
        data_folder()
    assert tmp_path.stat().st_mode & 0o7777 == 0o1777


def test_the_key_is_kept_or_given_and_never_short(tmp_path, monkeypatch):
    monkeypatch.delenv("TRAINER_SECRET_KEY", raising=False)
    assert secret_key(tmp_path) == secret_key(tmp_path)
    (tmp_path / "secret.key").write_text("k" * 64)
    assert secret_key(tmp_path) == "k" * 64
    monkeypatch.setenv("TRAINER_SECRET_KEY", "s" * 32)
    assert secret_key(tmp_path) == "s" * 32
    monkeypatch.setenv("TRAINER_SECRET_KEY", "short")
    with pytest.raises(OSError, match="at least 32"):
        secret_key(tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="Windows ends a process without telling it")
def test_the_demo_touches_no_real_data_shares_no_sign_in_and_leaves_nothing(tmp_path):
    key = {"TRAINER_SECRET_KEY": "k" * 32}
    with served(data=tmp_path, env=key) as real, socket.create_server(("127.0.0.1", 0)) as database:
        url = f"postgresql://trainer@127.0.0.1:{database.getsockname()[1]}/trainer"
        admin = Remote(real.url)
        admin.make_the_admin(real.printed)
        with served("--demo", data=tmp_path, env={**key, "DATABASE_URL": url}) as demo:
            assert (demo_folder(demo) / "trainer.db").exists()
            assert "/link/" not in demo.printed
            guest = Remote(demo.url)
            assert guest.post("/demo", role="admin").status == 303
            guest.add("simulated", "trainee")
            # Browsers send a host's cookies to all its ports.
            both = Remote(real.url)
            both.cookies = {**guest.cookies, "trainer": guest.cookies["trainer-demo"]}
            assert both.get("/people").status == 302
            assert both.post("/demo", role="admin").status == 404
            guest.cookies = {"trainer-demo": admin.cookies["trainer"]}
            assert guest.get("/people").status == 302
        assert not demo_folder(demo).exists()
        assert not select.select([database], [], [], 0)[0]
    assert stored(tmp_path, "SELECT username FROM people") == [("ines",)]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--classroom --behind-proxy https://trainer.example", "either"),
        ("--address Wi-Fi", "goes with --classroom"),
        ("--behind-proxy http://trainer.example", "such as https://"),
        ("--behind-proxy https://trainer.example/app", "with no path"),
        ("--behind-proxy https://trainer.example:70000", "such as https://"),
        ("--behind-proxy=", "such as https://"),
    ],
)
def test_options_that_make_no_sense_start_nothing(monkeypatch, options, said):
    monkeypatch.setattr("trainer.web.serving.server.serve", lambda *_: pytest.fail("It started."))
    result = CliRunner().invoke(main, ["serve", *options.split()])
    assert result.exit_code != 0
    assert said in result.output


def test_an_unreachable_database_gets_a_plain_message_without_its_password(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://trainer:SESAME@127.0.0.1:{deaf.getsockname()[1]}/casino"
        env = environment(tmp_path, {"DATABASE_URL": url})
        command = [sys.executable, "-m", "trainer", "serve", "--port", "0"]
        result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert result.stderr.startswith("Error: Cannot use the PostgreSQL database casino")
    assert "SESAME" not in result.stdout + result.stderr
    assert not (tmp_path / "trainer.db").exists()
