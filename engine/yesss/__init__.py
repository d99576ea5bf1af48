"""Yesss!: make the others guess a pair of objects with one word."""
