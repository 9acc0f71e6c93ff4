"""The Flask app. A view parses the request, calls one use case and renders."""
