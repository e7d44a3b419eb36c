"""First-person weapons."""
