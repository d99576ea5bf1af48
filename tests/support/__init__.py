"""All that the tests share. Start from `stack.py`, which runs the whole product in a test."""
