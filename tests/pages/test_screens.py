"""What must hold on every screen."""

from pathlib import Path

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from tests.pages.devices import HOST, PHONE, SIDEWAYS, TV, control, press, sees, viewport
from tests.pages.scenes import FAMILY, RAMBLE, SCENES, STB, WITB, talk

ROOM_ON_SCREEN = Path(__file__).with_name("room_on_screen.js")
# A window, and the size of its text in percent. Zooming a page makes its window smaller.
ENLARGED = [(PHONE, 200), (SIDEWAYS, 150), ((240, 427), 100), ((180, 320), 100), ((320, 180), 100)]
SMALL_TV = (960, 540)

RESTYLE = "(style) => void Object.assign(document.documentElement.style, style)"
VIOLATIONS = "async () => (await axe.run({ resultTypes: ['violations'] })).violations"
COSTLY_ANIMATIONS = """() => {
  const bookkeeping = ["offset", "computedOffset", "easing", "composite"];
  return [...window.animated, ...document.getAnimations()]
    .flatMap((animation) => animation.effect.getKeyframes().flatMap(Object.keys))
    .filter((name) => ![...bookkeeping, "transform", "opacity"].includes(name));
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
    found = await page.evaluate(COSTLY_ANIMATIONS) + await page.evaluate("roomOnScreen(true)")
    if await page.evaluate("!window.axe"):  # Axe.run would send and compile it for each screen
        await page.evaluate(Axe().axe_script)
    for violation in await page.evaluate(VIOLATIONS):
        found += [f"{violation['id']}: {node['html']}" for node in violation["nodes"]]
    return found


async def lasting(check, *given):
    """Words that are still fading in lack contrast, so only a fault that lasts counts."""
    return await check(*given) and await check(*given) and await check(*given)


async def resize(page, size, text=100):
    await page.set_viewport_size(viewport(size))
    await page.evaluate(RESTYLE, {"fontSize": "" if text == 100 else f"{text}%"})


async def faults_at_other_sizes(page, is_tv):
    own_size = tuple(page.viewport_size.values())
    ordinary = (SMALL_TV if is_tv else SIDEWAYS, 100)
    faults = []
    await page.evaluate(RESTYLE, {"opacity": 0})  # painting each size would take most of the time
    for size in [ordinary] if is_tv else [ordinary, *ENLARGED]:
        await resize(page, *size)
        found = await lasting(page.evaluate, "(plain) => roomOnScreen(plain)", size == ordinary)
        faults += [f"{fault} at {size}" for fault in found]
    await resize(page, own_size)
    await page.evaluate(RESTYLE, {"opacity": 1})
    return faults


@pytest.mark.parametrize("scene", SCENES)
async def test_every_screen_fits_is_accessible_and_animates_cheaply(night, scene):
    night.scripts += [NOTE_ANIMATIONS, ROOM_ON_SCREEN.read_text(encoding="utf-8")]
    faults = []
    async for name, page in scene(night):
        found = await lasting(inspect, page)
        if not scene.__name__.endswith("_for_four"):  # smaller and larger tables cover it
            found += await faults_at_other_sizes(page, name.startswith("tv-"))
        if name == "long-question":  # 200 letters under a name of 40 are not ordinary text
            found = [fault for fault in found if not fault.startswith("scrolls in play")]
        faults += [f"{name}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


async def test_with_the_keyboard_up_the_last_answer_and_ask_are_in_sight(night):
    code, players = await night.client.table(WITB, FAMILY[:2])
    await players[0].do("hide", thing="keys")
    await talk(players)
    page = await night.device(code, players=players[1:])
    await page.get_by_label("Your question or guess").fill("Is it")
    await resize(page, (360, 320))
    for each in (page.locator(".said .stamp").last, control(page, "Ask")):
        await expect(each).to_be_in_viewport(ratio=1)
    await resize(page, PHONE)
    await expect(page.locator(".track")).to_be_in_viewport()


async def test_seven_rivals_with_ordinary_names_are_all_in_sight(night):
    code, players = await night.client.table(STB, FAMILY[:2], start=False)
    for _ in range(6):
        await players[0].do("add_bot", level="normal")
    await players[0].do("start")
    page = await night.device(code, players=players[:1])
    for size in (PHONE, SIDEWAYS):
        await resize(page, size)
        await expect(page.locator(".rival").nth(6)).to_be_in_viewport(ratio=0.95)


async def test_a_tv_turns_the_pages_of_what_cannot_shrink_to_fit(night):
    code, players = await night.client.table(WITB, FAMILY[:2], marble=99)
    await players[0].do("hide", thing="keys")
    await talk(players, [(f"{n}. {RAMBLE}", False) for n in range(40)])
    tv = await night.device(size=TV)
    await tv.clock.install()
    await tv.goto(f"{night.url}{code}/tv")
    known = tv.locator(".known[data-overfull]")
    await expect(known.locator("li").first).to_be_in_viewport()
    await expect(known.locator("li").last).not_to_be_in_viewport()
    pages = []
    for _ in range(6):
        await tv.clock.fast_forward(6000)
        pages.append(
            await known.evaluate("(el) => [el.scrollTop, el.scrollHeight - el.clientHeight]")
        )
    assert any(top >= end - 1 for top, end in pages), "It reaches the end."
    assert any(top == 0 for top, _ in pages), "It starts again."


async def test_the_inspection_finds_what_is_spoiled(night):
    night.scripts += [NOTE_ANIMATIONS, ROOM_ON_SCREEN.read_text(encoding="utf-8")]
    page = await night.device()
    for spoiled, style, fault in [
        (".game-card h2", "width: 3em; overflow: hidden; white-space: nowrap", "cut"),
        (".game-card h2", "width: 2em", "broken"),
        (".quiet", "min-height: 0", "small"),
        (".field", "font-size: 15px", "zooms"),
        (".home", "height: 200px; overflow: hidden", "out of reach"),
    ]:
        await page.locator(spoiled).first.evaluate("(el, css) => (el.style.cssText = css)", style)
        assert any(found.startswith(fault) for found in await page.evaluate("roomOnScreen(true)"))
    await page.evaluate("document.documentElement.removeAttribute('lang')")
    assert any(found.startswith("html-has-lang") for found in await inspect(page))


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
