"""Audits of real dealing: file one, report on it, and rule on its findings."""

from trainer.school.audits.filing import file_rows, file_tally

__all__ = ["file_rows", "file_tally"]
