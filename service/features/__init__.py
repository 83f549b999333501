"""What is built on the core, a folder each."""
