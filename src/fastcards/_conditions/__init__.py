"""Conditions on deals. `fastcards.conditions` is their public face.

shapes        reads the text that `shape` takes
measures      what can be measured of one hand
terms         the one form of every expression, measures joined by operators, and its value
expressions   the public classes, which build terms with Python's operators
"""
