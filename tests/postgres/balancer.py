"""Real app processes behind one address, for the same visitors as the other web tests."""

from contextlib import ExitStack, contextmanager
from itertools import cycle

from flask import Flask
from werkzeug.middleware.http_proxy import ProxyMiddleware

from tests.serving import served
from tests.web.visitors import Visitor

KEY = "one key for all of a casino's servers"


@contextmanager
def processes(url, *folders):
    """Their addresses."""
    env = {"DATABASE_URL": url, "TRAINER_SECRET_KEY": KEY}
    with ExitStack() as running:
        yield [running.enter_context(served(data=each, env=env)).url for each in folders]


def visitor(school, addresses, username):
    """Signed in. Each request goes to the next of the addresses."""
    proxies = [ProxyMiddleware(None, {}, timeout=60) for _ in addresses]
    for proxy, address in zip(proxies, addresses, strict=True):
        # Set here, because the constructor would turn the prefix "/" into "//".
        options = {"remove_prefix": False, "host": None, "headers": {}, "ssl_context": None}
        proxy.targets = {"/": {"target": address, **options}}
    turns, balancer = cycle(proxies), Flask(__name__)
    balancer.wsgi_app = lambda environ, start: next(turns)(environ, start)
    balancer.extensions["school"] = school
    browser = Visitor(balancer)
    assert browser.sign_in(username).status_code == 303
    return browser
