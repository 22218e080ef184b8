"""Find a face in a photo."""
