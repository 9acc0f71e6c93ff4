WHO_GETS_IN = {
    "GET /people/backups": {"ines"},
    "POST /people/backups/download": {"ines"},
    "POST /people/backups/retry": {"ines"},
    "POST /people/backups/clear": {"ines"},
}


def prepare(visit):
    """The standing cast is enough."""
