"""Tools for making any character. Space is glTF's: metres, +Y up, +Z forward, +X the left side."""
