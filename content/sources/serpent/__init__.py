"""A flying serpent, with a luminous tendril wound round it."""
