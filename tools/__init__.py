"""Scripts that write the files that are generated. Tests check that those are current."""
