"""Euchre's bots. One set of rules of thumb is `normal`, and is compiled to play the search's playouts."""
