"""The block registry, read from assets/blocks.toml."""
