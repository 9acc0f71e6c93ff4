"""Steps, verdicts and faults as sentences, in the reader's language."""
