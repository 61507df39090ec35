"""What must hold on every screen."""

import pytest
from axe_playwright_python.async_playwright import Axe

from tests.pages.devices import HOST, control, press, sees
from tests.pages.scenes import SCENES

# Returns what it finds wrong.
INSPECT = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const bookkeeping = ["offset", "computedOffset", "easing", "composite"];
  const cheap = ["transform", "translate", "rotate", "scale", "opacity"];
  const animated = [...window.animated ?? [], ...document.getAnimations()]
    .flatMap((animation) => animation.effect.getKeyframes().flatMap(Object.keys));
  for (const animation of document.getAnimations()) {
    if (animation.effect.getTiming().iterations !== Infinity) animation.finish();
  }
  return [
    scrollWidth > innerWidth && "scrolls sideways",
    document.querySelector(".at-table") && scrollHeight > innerHeight && "scrolls in a game",
    ...animated.filter((name) => ![...bookkeeping, ...cheap].includes(name)),
  ].filter(Boolean);
}"""
NOTE_ANIMATIONS = """
window.animated = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
  animated.push(animate.apply(this, given));
  return animated.at(-1);
};
const note = ({ target }) => animated.push(...target.getAnimations({ subtree: true }));
for (const type of ["animationstart", "transitionrun"]) addEventListener(type, note, true);
"""


async def inspect(page):
    found = await page.evaluate(INSPECT)
    report = await Axe().run(page, options={"resultTypes": ["violations"]})
    for violation in report.response["violations"]:
        found += [f"{violation['id']}: {node['html']}" for node in violation["nodes"]]
    return found


@pytest.mark.parametrize("scene", SCENES)
async def test_every_screen_fits_is_accessible_and_animates_cheaply(night, scene):
    night.scripts.append(NOTE_ANIMATIONS)
    faults = {}
    async for name, page in scene(night):
        # Words that are still fading in lack contrast, so only a fault that lasts counts.
        if await inspect(page) and await inspect(page) and (found := await inspect(page)):
            faults[name] = found
    assert faults == {}


@pytest.mark.parametrize(
    ("title", "ready"), [("Shut the Box", "Roll"), ("What’s in the Box?", "Ask")]
)
async def test_a_first_visit_is_light_and_asks_nothing_of_anyone_else(night, title, ready):
    page = await night.device()
    await press(page.get_by_role("region", name=title), "Play now")
    await control(page, ready).wait_for()
    await sees(page, "Round 1")
    requests = night.requests
    assert {request.url.split("/")[2] for request in requests} == {f"{HOST}:{night.server.port}"}
    sizes = {request.url: await request.sizes() for request in reversed(requests)}
    sent = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes.values())
    print(f"{title}: {sent:,} bytes from the home page to the first move")
    assert 20_000 < sent < 200_000
