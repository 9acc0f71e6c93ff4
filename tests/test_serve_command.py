import os
import re
import socket
import subprocess
import sys

import pytest

from tests.browser.driving import demo_folder
from tests.serving import environment, served


def test_it_serves_on_loopback_and_keeps_its_data_private(tmp_path):
    data = tmp_path / "casino"
    with served(data=data) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert f"Data: {data.resolve()}" in server.printed
        assert re.search(rf"{server.url}/link/\S+", server.printed)
        assert {"trainer.db", "secret.key"} <= {path.name for path in data.iterdir()}
        if os.name == "posix":
            assert {path.stat().st_mode & 0o077 for path in (data, *data.iterdir())} == {0}


@pytest.mark.skipif(os.name != "posix", reason="Windows ends a process without telling it")
def test_the_demo_touches_no_real_data_and_leaves_nothing_behind(tmp_path):
    with served("--demo", data=tmp_path / "real") as server:
        assert (demo_folder(server) / "trainer.db").exists()
        assert "/link/" not in server.printed
    assert not demo_folder(server).exists()
    assert not (tmp_path / "real").exists()


def test_a_port_in_use_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "trainer", "serve", "--port", str(port)]
        env = environment(tmp_path)
        result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Error: Cannot listen on 127.0.0.1:{port}")
