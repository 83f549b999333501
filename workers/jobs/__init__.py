"""What each kind of job does. `kinds.py` lists them."""
