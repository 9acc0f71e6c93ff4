"""The service and the nginx configuration in the manual, with other paths and ports."""

import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from tests.remote import LINK, Remote
from tests.serving import accepts, need, served, soon
from tests.test_docs import block
from trainer.web.hooks.security_headers import SECRET_ARGUMENTS
from trainer.web.visitor import LARGEST_REQUEST

NAME = "trainer.example.com"
UNIT, SITE = block("server.md", "ini"), block("server.md", "nginx")
PROGRAM = "/opt/dealer-trainer/bin/trainer"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
# As a distribution's own file does, it logs whatever the site does not say otherwise of.
_AROUND = """
daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
http {
    access_log access.log; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;
    include site.conf;
}
"""
_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 "
    f"-subj /CN={NAME} -addext subjectAltName=DNS:{NAME} -keyout privkey.pem -out fullchain.pem"
)


def replaced(text, changes):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return a.getsockname()[1], b.getsockname()[1]


def to_loopback(address):
    return socket.create_connection(("127.0.0.1", address[1]))


@contextmanager
def site(folder):
    need(NGINX and shutil.which("openssl"), "nginx and openssl")
    subprocess.run(_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    trusting = ssl.create_default_context(cafile=folder / "fullchain.pem")
    http, https = free_ports()
    url, data = f"https://{NAME}:{https}", folder / "data"
    command = re.search(rf"^ExecStart={PROGRAM} serve (.*)", UNIT, re.MULTILINE)[1]
    options = shlex.split(replaced(command, {"8000": "0", f"https://{NAME}": url}))

    def browser():
        return Remote(url, lambda to: trusting.wrap_socket(to_loopback(to), server_hostname=NAME))

    with (folder / "app.log").open("w") as log, served(*options, data=data, stderr=log) as server:
        changes = {
            "127.0.0.1:8000": server.url.removeprefix("http://"),
            "listen 80;": f"listen 127.0.0.1:{http};",
            "listen 443 ": f"listen 127.0.0.1:{https} ",
            f"https://{NAME}": url,
            f"/etc/letsencrypt/live/{NAME}": str(folder),
            "/var/log/nginx": str(folder),
        }
        (folder / "site.conf").write_text(replaced(SITE, changes))
        (folder / "nginx.conf").write_text(_AROUND)
        with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                soon(lambda: accepts(https))
                admin = browser()
                first_link = (data / "first-admin-link.txt").read_text().strip()
                admin.make_the_admin(first_link)
                plain = Remote(f"http://{NAME}:{http}", to_loopback)
                yield SimpleNamespace(
                    url=url,
                    data=data,
                    server=server,
                    browser=browser,
                    admin=admin,
                    plain=plain,
                    first_link=first_link,
                )
            finally:
                nginx.terminate()


@pytest.fixture(scope="module")
def casino(tmp_path_factory):
    with site(tmp_path_factory.mktemp("nginx")) as running:
        yield running


def test_a_trainee_signs_in_and_is_graded_with_secure_cookies(casino):
    casino.browser().use_link(casino.admin.add("ana", "trainee"))
    ana = casino.browser()
    assert ana.sign_in("ana").status == 303
    ana.sit(casino.data)
    assert "max-age=31536000" in ana.get("/drills").headers["Strict-Transport-Security"]
    assert ana.cookies_set
    for cookie in ana.cookies_set:
        assert cookie.startswith("__Host-")
        assert {"Secure", "HttpOnly", "Path=/"} <= set(cookie.split("; "))


def test_a_staff_password_is_accepted_over_https(casino):
    assert casino.browser().sign_in("ines").status == 303


def test_an_upload_of_the_largest_size_arrives_and_a_larger_does_not(casino):
    boss = casino.browser()
    boss.use_link(casino.admin.add("raul", "pit-boss"))
    part = '--cut\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'
    head = f"{part.format('csrf_token', '')}{boss.token}\r\n"
    head += part.format("file", '; filename="questions.txt"')
    tail = "\r\n--cut--\r\n"
    # Werkzeug takes a body that is under its limit.
    body = head + "x" * (LARGEST_REQUEST - 1 - len(head) - len(tail)) + tail
    form = {"Content-Type": "multipart/form-data; boundary=cut"}
    reply = boss.request("POST", "/desk/questions/import", body, form)
    assert (reply.status, "questions.txt" in reply.text) == (400, True)
    larger = form | {"Content-Length": str(LARGEST_REQUEST + 1)}
    assert boss.request("POST", "/desk/questions/import", "", larger).status == 413


def test_only_https_for_the_right_name_is_served(casino):
    assert casino.plain.get("/sign-in").headers["Location"] == f"{casino.url}/sign-in"
    assert casino.admin.get("/people", {"Host": "other.example"}).status == 421
    direct = Remote(casino.server.url)
    assert direct.get("/sign-in").status == 421
    assert direct.get("/sign-in", {"Host": casino.url.removeprefix("https://")}).status == 421
    assert direct.get("/health").text == casino.browser().get("/health").text == "ok\n"


@pytest.mark.skipif(sys.platform != "linux", reason="Needs a second loopback address")
def test_forwarded_headers_are_believed_only_from_the_proxy(casino):
    claims = {"Host": casino.url.removeprefix("https://"), "X-Forwarded-Proto": "https"}

    def status_from(source):
        other = Remote(casino.server.url, lambda to: socket.create_connection(to, 60, (source, 0)))
        return other.get("/sign-in", claims).status

    assert (status_from("127.0.0.1"), status_from("127.0.0.2")) == (200, 421)


def test_no_log_holds_a_link_even_when_the_app_is_down(tmp_path):
    with site(tmp_path) as casino:
        link = casino.admin.add("ana", "trainee")
        path, ana = link.removeprefix(casino.url), casino.browser()
        assert ana.get(path).headers["Referrer-Policy"] == "strict-origin"
        assert casino.plain.get(path).status == 301
        assert ana.request("POST", path, "", {"X-Forwarded-For": "192.0.2.7"}).status == 400
        casino.server.process.terminate()
        assert casino.server.process.wait(60) == 0
        assert ana.get(path).status == ana.get("/drills").status == 502
    logs = {each.name: each.read_text() for each in tmp_path.glob("*.log")}
    assert " GET /link 502 " in logs["dealer-trainer.log"]
    assert "GET /drills" in logs["error.log"]
    assert "[127.0.0.1 POST /link/<token>]" in logs["app.log"]
    assert not LINK.search(casino.server.printed)
    for secret in (link, casino.first_link):
        assert secret.rpartition("/")[2] not in "".join(logs.values())


def test_nginx_keeps_quiet_about_every_address_that_holds_a_secret(app):
    quiet = re.search(r"location ~ (\S+) \{\s+error_log /dev/null", SITE)[1]
    secret = [
        rule.rule
        for rule in app.url_map.iter_rules()
        if any(f"<{name}>" in rule.rule for name in SECRET_ARGUMENTS)
    ]
    assert secret
    assert [rule for rule in secret if not re.match(quiet, rule)] == []


def test_systemd_accepts_the_unit(tmp_path):
    need(shutil.which("systemd-analyze"), "systemd-analyze")
    unit = tmp_path / "dealer-trainer.service"
    unit.write_text(replaced(UNIT, {PROGRAM: sys.executable}))
    result = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert result.returncode == 0
    assert unit.name not in result.stderr
