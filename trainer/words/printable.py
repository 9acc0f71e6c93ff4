"""Text from a file or a device, with nothing in it that could steer a terminal."""


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
