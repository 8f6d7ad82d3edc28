"""What is larger than a chunk: planned once as a whole, then stamped into each chunk."""
