"""Where assets, saves, settings and compiled code are, in a checkout and when installed."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (PACKAGE / "assets").is_dir()
_USER = platformdirs.PlatformDirs("overhang", appauthor=False)

ASSETS = (PACKAGE if _INSTALLED else PACKAGE.parent) / "assets"
SAVES = (_USER.user_data_path if _INSTALLED else PACKAGE.parent) / "world_saves"
SETTINGS = Path(os.environ.get("OVERHANG_CONFIG") or _USER.user_config_path) / "settings.toml"
PACKS = SETTINGS.parent / "resource_packs"
CACHE = Path(os.environ.get("OVERHANG_CACHE") or _USER.user_cache_path)
# For a world whose own folder cannot be written, which may well be on another disk.
RESCUED = SETTINGS.parent / "rescued_worlds"
