"""Whole games on real processes while things go wrong, judged from outside the product."""
