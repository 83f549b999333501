"""One module for each subcommand. Each exposes `command`."""
