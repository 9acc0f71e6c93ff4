"""Scripted situations: laying them out, keeping them, and asking about their steps."""

from trainer.school.situations.asking import questions_of
from trainer.school.situations.exchange import import_file

__all__ = ["import_file", "questions_of"]
