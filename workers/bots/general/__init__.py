"""Playing any game through its own `Rules`. The plain bot and the general search share these parts."""
