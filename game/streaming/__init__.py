"""The chunk manager: what to build next, on which thread, and what to drop."""
