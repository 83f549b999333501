"""What must hold in every game, whatever its rules, checked by playing it at random. `series` runs it all."""
