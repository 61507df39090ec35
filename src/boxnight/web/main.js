// Reads the address, and opens the home page or a room.

import { set } from "./kit/dom.js";
import { unlockSound } from "./kit/sound.js";
import { voiceRegions } from "./kit/voice.js";
import { HOME } from "./net/api.js";
import { LANGUAGE } from "./words.js";

document.documentElement.lang = LANGUAGE;
const page = document.createElement("div");
document.body.append(page, voiceRegions);

for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, unlockSound, true);

// iPhones lay the keyboard over the page, so the page is told how much of it can be seen.
visualViewport?.addEventListener("resize", () => {
  if (visualViewport?.scale !== 1) return;
  set(document.documentElement, { vars: { seen: `${visualViewport.height}px` } });
  if (page.classList.contains("at-table")) scrollTo(0, 0);
});

// A page brought back by the Back button has lost its sockets, and its lists are out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const [code, screen] = location.pathname.slice(HOME.pathname.length).split("/");
if (code) {
  const { enterRoom } = await import("./room/page.js");
  await enterRoom(page, decodeURIComponent(code), screen === "tv");
} else {
  const { showHome } = await import("./home.js");
  showHome(page);
}
