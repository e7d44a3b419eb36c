"""The stock levels: tiling surfaces, a mesh builder, and the things that stand in them."""
