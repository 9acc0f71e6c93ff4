"""Audits: the upload, the report, and each finding."""
