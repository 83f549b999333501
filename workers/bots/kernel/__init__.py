"""The compiled inner loop of the search: sets of cards as bits, and the rules as tables.

No compiled function allocates memory or asks which variant it is playing.
"""
