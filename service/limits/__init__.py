"""What one caller may use, counted across every web process."""
