"""Deals that meet conditions: one counter, one walk and one filter.

docs/internals/dealer.md explains the method, and says which file does what.
"""
