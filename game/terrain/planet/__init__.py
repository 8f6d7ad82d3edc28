"""A whole planet from layered noise: its globe, and the climate of a world that lies on it."""
