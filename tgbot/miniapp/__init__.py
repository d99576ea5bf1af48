"""The sprint's own page, a Mini App: its files, and the live connection that it plays over."""
