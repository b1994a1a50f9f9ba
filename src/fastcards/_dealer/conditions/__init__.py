"""Conditions on deals. `fastcards.conditions` is their public face.

shapes        reads the text that `shape` takes
small_cards   reads the x of a small card, which `has` takes
strength      high-card points and losers
measures      what can be measured of one hand
terms         the one form of every expression, measures joined by operators, and its value
expressions   the public classes, which build terms with Python's operators
"""
