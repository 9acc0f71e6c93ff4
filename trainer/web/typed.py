"""What people type into forms."""


def tidy(text: str | None) -> str:
    return " ".join((text or "").replace("\0", " ").split())
