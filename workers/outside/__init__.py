"""Other people's bots, each in a process that can be killed. The arena and the workers both run them so."""
