"""A hulking, horned demon with a tail."""
