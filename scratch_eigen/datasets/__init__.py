"""From folders, archives and list files to named faces of one size."""
