"""Which address phones are given, on made-up lists of adapters."""

import click
import ifaddr
import pytest
import segno
from bs4 import BeautifulSoup

from tests.web.visitors import words
from trainer.web.serving.classroom_notice import terminal_qr
from trainer.web.serving.reach import BadAddressError, BehindProxy, Classroom

# The system's name, the maker's description, the address.
WIFI = ("Wi-Fi", "Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.20")
CABLE = ("Ethernet", "Realtek PCIe GbE Family Controller", "10.0.0.5")
HOTSPOT = ("Conexión de área local* 2", "Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1")
CAMPUS = ("wlp2s0", "wlp2s0", "44.1.2.3")
USELESS = [
    ("Loopback Pseudo-Interface 1", "Software Loopback Interface 1", "127.0.0.1"),
    ("Wi-Fi 2", "Unplugged Wireless LAN Card", "169.254.3.4"),
    ("vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
    ("Ethernet 2", "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    ("Ethernet 3", "TAP-Windows Adapter V9", "10.8.0.6"),
    ("office", "WireGuard Tunnel", "10.9.0.2"),
    ("docker0", "docker0", "172.17.0.1"),
    ("utun3", "utun3", "100.64.0.7"),
]
PHONE = {"REMOTE_ADDR": "192.168.1.30"}


@pytest.fixture
def plug_in(monkeypatch):
    def plug(*cards):
        listed = [
            ifaddr.Adapter("id", description, [ifaddr.IP(ip, 24, name)])
            for name, description, ip in (*USELESS, *cards)
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)

    return plug


@pytest.fixture
def room(app, plug_in, monkeypatch):
    plug_in(WIFI, CABLE)
    monkeypatch.setitem(app.extensions, "reach", Classroom())
    return app.extensions["reach"]


def qr(address):
    return segno.make_qr(address, error="m").svg_inline(omitsize=True)


@pytest.mark.parametrize(
    ("cards", "best"),
    [
        ((CABLE, HOTSPOT, WIFI), WIFI),
        ((CABLE, HOTSPOT), HOTSPOT),
        ((CABLE,), CABLE),
        ((CAMPUS,), CAMPUS),
        ((), None),
    ],
)
def test_the_likeliest_address_is_chosen_and_never_a_virtual_one(plug_in, cards, best):
    plug_in(*cards)
    assert Classroom().public_address == (best and f"http://{best[2]}:8000")


@pytest.mark.parametrize("wanted", ["ethernet", "10.0.0.5"])
def test_a_chosen_adapter_is_followed_to_its_new_address(plug_in, wanted):
    plug_in(WIFI, CABLE)
    room = Classroom(wanted)
    assert room.public_address == "http://10.0.0.5:8000"
    plug_in(WIFI, (*CABLE[:2], "10.0.0.9"))
    room.look_again()
    assert room.public_address == "http://10.0.0.9:8000"


def test_an_address_that_is_not_this_computers_is_refused_with_those_that_are(plug_in):
    plug_in(WIFI)
    with pytest.raises(BadAddressError, match=r"It has: 192\.168\.1\.20 \(Wi-Fi\)"):
        Classroom("192.168.1.99")


def test_the_terminals_blocks_spell_the_qr_code():
    address = "http://192.168.1.20:8000"
    dark = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}
    lines = map(click.unstyle, terminal_qr(address, "cp850"))
    drawn = [row for line in lines for row in zip(*map(dark.get, line), strict=True)]
    assert drawn[:-1] == list(segno.make_qr(address).matrix_iter(border=2))
    assert terminal_qr(address, "cp1252") == []


def test_the_projectors_page_warns_in_both_languages(visit, room):
    page = visit().get("/phones")
    assert qr("http://192.168.1.20:8000") in page.text
    for said in ("http://192.168.1.20:8000", "is not encrypted", "no va cifrado", "10.0.0.5"):
        assert said in words(page)
    assert "10.0.0.5" not in visit().get("/phones", environ_overrides=PHONE).text


def test_the_page_says_why_there_is_no_address(visit, app, plug_in, monkeypatch):
    assert "start it with “--classroom”" in visit().read("/phones")
    plug_in()
    monkeypatch.setitem(app.extensions, "reach", Classroom())
    assert "on no network that phones can reach" in visit().read("/phones")


def test_behind_a_proxy_the_page_has_no_warning(visit, app, monkeypatch):
    monkeypatch.setitem(app.extensions, "reach", BehindProxy("https://Trainer.example:443/"))
    page = visit().get("https://trainer.example/phones").text
    assert qr("https://trainer.example") in page
    assert "encrypted" not in page


@pytest.mark.parametrize(("peer", "led"), [("192.168.1.20", True), ("192.168.1.30", False)])
def test_the_laptop_is_led_from_the_phones_address_to_its_own(visit, room, peer, led):
    page = visit().get("http://192.168.1.20:8000/sign-in", environ_overrides={"REMOTE_ADDR": peer})
    assert ('href="http://127.0.0.1:8000"' in page.text, 'href="/pair"' in page.text) == (
        led,
        not led,
    )


def test_staff_have_the_page_among_their_sections(visit, room):
    assert 'href="/phones"' in visit("carmen").get("/floor").text
    assert 'href="/phones"' not in visit("ana").get("/drills").text


@pytest.mark.parametrize(
    ("person", "address"), [(1, "http://192.168.1.20:8000"), (3, "http://localhost")]
)
def test_a_trainees_slip_opens_on_a_phone_and_a_supervisors_on_the_laptop(
    visit, room, person, address
):
    sheet = visit("ines").post(f"/people/{person}/slip")
    code = BeautifulSoup(sheet.text, "html.parser").select_one(".slip code").text
    assert qr(f"{address}/link/{code}") in sheet.text
    assert f"open {address} and type" in words(sheet)


@pytest.mark.parametrize(
    ("host", "peer", "status"),
    [
        ("192.168.1.20:8000", "192.168.1.30", 200),
        ("192.168.1.20:8000", "192.168.7.30", 200),
        ("44.1.2.3:8000", "44.1.2.77", 200),
        ("44.1.2.3:8000", "44.9.9.9", 421),
        ("192.168.1.99:8000", "192.168.1.30", 421),
        ("other.example:8000", "192.168.1.30", 421),
    ],
)
def test_it_answers_the_local_network_under_its_own_addresses(
    visit, room, plug_in, host, peer, status
):
    plug_in(WIFI, CAMPUS)
    room.look_again()
    reply = visit().get(f"http://{host}/sign-in", environ_overrides={"REMOTE_ADDR": peer})
    assert reply.status_code == status
