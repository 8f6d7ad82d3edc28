"""Files for and from other programs: builds, resource packs, maps and planets."""
