"""Acts on a person or a group that reach into every other app."""
