"""Record real dealing as it happens, and file it as an audit."""
