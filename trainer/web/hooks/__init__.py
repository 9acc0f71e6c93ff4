"""What is done around every request, whichever page it is for."""
