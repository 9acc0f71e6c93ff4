"""What every reply tells the browser to forbid."""

from flask import Response, request

_POLICY = (
    "default-src 'self'; object-src 'none'; frame-src 'none'; worker-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=(), payment=(), usb=()",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Trainer": "1",  # so that a script does not take a Wi-Fi's login page for a reply
}
SECRET_ARGUMENTS = frozenset({"token", "code"})


def with_headers(response: Response) -> Response:
    headers = response.headers
    headers.extend(_HEADERS)
    # A one-time link must not travel on in the Referer of its page's stylesheets.
    has_secret = SECRET_ARGUMENTS.intersection(request.view_args or ())
    headers["Referrer-Policy"] = "strict-origin" if has_secret else "same-origin"
    if request.is_secure:
        headers["Strict-Transport-Security"] = "max-age=31536000; includeSubDomains"
    if request.endpoint != "static" or response.status_code >= 400:
        headers["Cache-Control"] = "no-store"
    return response
