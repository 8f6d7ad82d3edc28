"""Menus, the HUD and the screens that they make up."""
