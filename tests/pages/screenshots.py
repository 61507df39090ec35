"""Photographs every screen at every size: python -m tests.pages.screenshots FOLDER [SCENE...]"""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.pages.devices import PHONE, SIDEWAYS, TABLET, TV, chromium, game_night, viewport
from tests.pages.scenes import SCENES

SIZES = {"phone": PHONE, "sideways": SIDEWAYS, "tablet": TABLET, "tv": TV}


async def photograph(folder, scenes):
    for scene in scenes:
        with tempfile.TemporaryDirectory() as scratch:
            async with chromium() as browser, game_night(Path(scratch), browser) as night:
                async for name, page in scene(night):
                    own_size = page.viewport_size
                    for size in ["tv"] if name.startswith("tv-") else SIZES:
                        await page.set_viewport_size(viewport(SIZES[size]))
                        for _ in range(3):  # the page measures itself, then fits its text
                            await page.evaluate("new Promise(requestAnimationFrame)")
                        path = folder / f"{name}.{size}.png"
                        await page.screenshot(path=path, animations="disabled")
                    await page.set_viewport_size(own_size)


if __name__ == "__main__":
    folder, *names = sys.argv[1:]
    chosen = [scene for scene in SCENES if not names or scene.__name__ in names]
    asyncio.run(photograph(Path(folder), chosen))
