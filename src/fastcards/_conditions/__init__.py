"""Conditions on deals. `fastcards.conditions` is their public face.

shapes, small_cards   read the text that `shape` and `has` take
measures              what can be measured of one hand
terms                 the one form of every expression: measures joined by operators
evaluation            works a term out, for one deal or for arrays of them
expressions, hands    the public classes, which build terms with Python's operators
"""
