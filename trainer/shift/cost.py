"""What a wrong step would cost the house. The audit reckons it in the same way."""

from trainer.play.cost import cost, owed_instead

__all__ = ["cost", "owed_instead"]
