"""The one write path: a request becomes a commit."""
