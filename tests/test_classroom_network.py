"""A laptop and a phone, each in a network namespace, joined by a virtual cable."""

import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.remote import Remote
from tests.serving import TRAINER, served, soon

IP = shutil.which("ip") or shutil.which("ip", path="/usr/sbin:/sbin")
# It keeps a namespace alive and hands out sockets, which stay in the namespace that made them.
_KEEPER = """
import socket
line = socket.socket(fileno=0)
while line.recv(1):
    with socket.socket() as made:
        socket.send_fds(line, [b"."], [made.fileno()])
"""


class Device:
    def __init__(self, keeper, line):
        self.pid, self._line = keeper.pid, line
        self.inside = ("nsenter", "-t", str(self.pid), "--user", "--net", "--preserve-credentials")
        self._socket().close()

    def _socket(self):
        self._line.send(b".")
        [made] = socket.recv_fds(self._line, 1, 1)[1]
        return socket.socket(fileno=made)

    def ip(self, *commands):
        script = "\n".join(commands)
        subprocess.run([*self.inside, IP, "-batch", "-"], input=script, text=True, check=True)

    def connect(self, address):
        made = self._socket()
        made.settimeout(60)
        try:
            made.connect(address)
        except OSError:
            made.close()
            raise
        return made

    def browser(self, url):
        return Remote(url, self.connect)


@contextmanager
def device(*unshare):
    ours, theirs = socket.socketpair()
    with subprocess.Popen([*unshare, sys.executable, "-c", _KEEPER], stdin=theirs) as keeper, ours:
        theirs.close()
        yield Device(keeper, ours)


@pytest.fixture
def room():
    """The laptop also has a virtual network, and its Wi-Fi has no address yet."""
    apart = ("unshare", "--map-root-user", "--net")
    cable = (IP, "link", "add", "type", "veth")
    if not (IP and shutil.which("unshare")) or subprocess.run([*apart, *cable]).returncode:
        pytest.skip("Network namespaces cannot be made here.")
    with device(*apart) as laptop, device(*laptop.inside, "unshare", "--net") as phone:
        laptop.ip(
            "link set lo up",
            "link add docker0 type veth peer name spare",
            "address add 172.17.0.1/16 dev docker0",
            f"link add wlan0 type veth peer name radio netns {phone.pid}",
            "link set wlan0 up",
        )
        phone.ip("address add 192.168.50.30/24 dev radio", "link set radio up")
        yield laptop, phone


def on_wifi(server, ip):
    return server.url.replace("127.0.0.1", ip)


def test_a_phone_joins_and_is_graded_and_follows_the_laptop_to_a_new_address(room, tmp_path):
    laptop, phone = room
    laptop.ip("address add 192.168.50.2/24 dev wlan0")
    utf8 = {"PYTHONIOENCODING": "utf-8"}
    command = (*laptop.inside, *TRAINER)
    with served("--classroom", data=tmp_path, command=command, env=utf8) as server:
        address = on_wifi(server, "192.168.50.2")
        for said in (f"Teléfonos: {address}\n", "█▀", "not encrypted", "no va cifrado", "docker0"):
            assert said in server.printed
        admin = laptop.browser(server.url)
        admin.make_the_admin(server.printed)
        assert admin.add("carmen", "supervisor").startswith(f"{server.url}/link/")
        assert admin.add("ana", "trainee").startswith(f"{address}/link/")
        slip = admin.post("/people/3/slip").text
        assert f"open {address} and" in slip
        ana = phone.browser(address)
        ana.use_link("/link/" + re.search(r"<code>(.+?)</code>", slip)[1])
        ana.sit(tmp_path)

        staff_phone = phone.browser(address)
        assert staff_phone.sign_in("ines").status != 303
        posing = {"Host": "127.0.0.1", "X-Forwarded-For": "127.0.0.1", "X-Forwarded-Proto": "https"}
        assert staff_phone.sign_in("ines", posing).status != 303
        assert laptop.browser(server.url).sign_in("ines").status == 303
        assert ana.get("/drills", {"Host": "other.example"}).status == 421

        laptop.ip("address flush dev wlan0", "address add 192.168.50.9/24 dev wlan0")
        moved = on_wifi(server, "192.168.50.9")
        soon(lambda: moved in admin.get("/phones").text)
        assert phone.browser(moved).sign_in("ana").status == 303
        assert f"open {moved} and" in admin.post("/people/3/slip").text
        server.process.terminate()
        assert f"Teléfonos: {moved}\n" in server.process.stdout.read()
    assert f"The address for phones is now {moved}" in (tmp_path / "trainer.log").read_text()


def test_with_no_wifi_it_says_so_even_to_a_cp1252_pipe_and_waits(room, tmp_path):
    laptop, phone = room
    windows = {"PYTHONIOENCODING": "cp1252"}
    command = (*laptop.inside, *TRAINER)
    with served("--classroom", data=tmp_path / "賭場", command=command, env=windows) as server:
        assert "on no network that phones can reach" in server.printed
        laptop.ip("address add 192.168.50.2/24 dev wlan0")
        address = on_wifi(server, "192.168.50.2")
        soon(lambda: address in phone.browser(address).get("/phones").text)
        server.process.terminate()
        assert f"fonos: {address}\n" in server.process.stdout.read()
        assert server.process.wait(60) == 0


@pytest.mark.parametrize("options", [(), ("--behind-proxy", "https://trainer.example.com")])
def test_without_the_option_a_phone_cannot_connect(room, tmp_path, options):
    laptop, phone = room
    laptop.ip("address add 192.168.50.2/24 dev wlan0")
    with served(*options, data=tmp_path, command=(*laptop.inside, *TRAINER)) as server:
        assert laptop.browser(server.url).get("/health").status == 200
        with pytest.raises(ConnectionRefusedError):
            phone.browser(on_wifi(server, "192.168.50.2")).get("/health")
