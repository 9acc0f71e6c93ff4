"""What waitress says of a request that is too large to be handed to the app."""

from waitress.channel import HTTPChannel
from waitress.task import ErrorTask

from trainer.web.serving.bilingual import in_both
from trainer.web.visitor import LARGEST_REQUEST
from trainer.words.language import later

LONGEST_HEADER = 64 * 1024
_TOO_LARGE = later(
    "That is more than the server takes: %(mb)s MB, or %(kb)s KB for an address. Nothing was "
    "changed. Go back to what you typed, and shorten the text or split the file."
)


class _Refusal(ErrorTask):
    def execute(self) -> None:
        error = self.request.error  # type: ignore[attr-defined]
        if error.code in (413, 431):
            sizes = {"mb": LARGEST_REQUEST >> 20, "kb": LONGEST_HEADER >> 10}
            error.body = "\n\n".join(in_both(_TOO_LARGE, **sizes))
        super().execute()


class ExplainingChannel(HTTPChannel):
    error_task_class = _Refusal
