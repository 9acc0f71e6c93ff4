"""Sets of questions drawn from the drills: mixed sittings and exam papers."""
