"""Makes the README's picture: python -m tests.pages.poster docs/boxnight.jpg"""

import asyncio
import base64
import sys
import tempfile
from pathlib import Path

from tests.pages.devices import chromium, game_night
from tests.pages.scenes import guessing_for_four, shutting_for_four

SHOTS = ["tv-stb-4", "stb-4-flip", "witb-4-asking"]
STYLE = """<!doctype html><style>
body { display: flex; gap: 24px; width: max-content; margin: 0; padding: 28px; background: #efe6d2 }
img { height: 520px; border: 9px solid #111; border-radius: 26px }
img:first-child { border-radius: 10px }
</style>"""


async def compose(folder, poster):
    shots = {}
    async with chromium() as browser, game_night(folder, browser) as night:
        for scene in (shutting_for_four, guessing_for_four):
            async for name, page in scene(night):
                if name in SHOTS:
                    await asyncio.sleep(3)  # for the tiles to fall, and the shouts to pass
                    shots[name] = base64.b64encode(await page.screenshot(animations="disabled"))
        page = await browser.new_page()
        images = [f'<img src="data:image/png;base64,{shots[name].decode()}">' for name in SHOTS]
        await page.set_content(STYLE + "".join(images))
        await page.locator("body").screenshot(path=poster, quality=88)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(compose(Path(scratch), sys.argv[1]))
