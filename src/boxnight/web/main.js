// Reads the address, and opens the home page or a room.

import "./kit/device/older.js";
import { fitted } from "./kit/device/fit.js";
import { measureWindow } from "./kit/device/size.js";
import { unlockSound } from "./kit/device/sound.js";
import { loaded } from "./kit/loading.js";
import { guardTaps } from "./kit/taps.js";
import { voiceRegions } from "./kit/voice.js";
import { HOME } from "./net/api.js";
import { LANGUAGE } from "./words.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

async function start() {
  document.documentElement.lang = LANGUAGE;
  document.body.append(voiceRegions);
  measureWindow();
  guardTaps();

  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, unlockSound, true);

  // An iPhone scrolls to make way for its keyboard, though a game has already shrunk to fit.
  visualViewport?.addEventListener("resize", () => {
    const fits = page.classList.contains("at-table") && page.scrollHeight <= page.clientHeight;
    if (fits && visualViewport?.scale === 1) scrollTo(0, 0);
  });

  // A page brought back by the Back button has lost its sockets, and its lists are out of date.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  const { pathname } = location;
  addEventListener("popstate", () => location.pathname !== pathname && location.reload());

  const [code, screen] = location.pathname.slice(HOME.pathname.length).split("/");
  if (screen === "tv") fitted(page, document.documentElement);
  if (code) {
    const { enterRoom } = await loaded(import("./room/page.js"));
    await enterRoom(page, decodeURIComponent(code), screen === "tv");
  } else {
    const { showHome } = await loaded(import("./home.js"));
    showHome(page);
  }
}

// boot.js hides the page when it has bad news.
if (!page.hidden) start();
