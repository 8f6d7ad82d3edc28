from PIL import Image

from game.paths import ASSETS
from tools.textures.catalogue import PAINTERS, painted

for name in PAINTERS:
    Image.fromarray(painted(name)).save(ASSETS / "textures" / f"{name}.png", optimize=True)
