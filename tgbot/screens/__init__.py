"""A view becomes text, buttons and pictures, in the reader's language."""
