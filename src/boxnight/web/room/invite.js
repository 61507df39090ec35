// Bringing friends and a TV to a room: the code, the QR code and the link.

import { noteVisit, visitTo } from "../kit/device/memory.js";
import { button, h, refill } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { asName, say } from "../kit/say.js";
import { lineForm, openSheet } from "../kit/sheet.js";
import { toast } from "../kit/voice.js";
import { go, HOME, invite } from "../net/api.js";
import { LIMITS } from "../net/limits.js";

/** @import { Invite } from "../net/api.js" */
/** @import { Line } from "../net/line.js" */
/** @import { Session } from "../net/session.js" */

const CODE = { class: "code", translate: "no" };

/** @type {{ address: string | null, found: Invite | null } | null} */
let latest = null;

/** Null until the server has said. @param {Session} session */
function inviteFor(session) {
  const { address } = session.view.room;
  if (latest?.address !== address) {
    /** @type {NonNullable<typeof latest>} */
    const asked = { address, found: null };
    latest = asked;
    invite(session.code).then(
      (found) => {
        asked.found = found;
        session.redraw();
      },
      () => {
        latest = null;
      },
    );
  }
  return latest.found;
}

/** @param {string} url */
function short(url) {
  return url.replace(/^https?:\/\//, "");
}

/** A line may end after a slash, so that the code stays whole. @param {string} url */
function breakable(url) {
  const parts = short(url).split("/");
  return h(
    "span",
    {},
    parts.map((part, index) => [index > 0 && "/", h("wbr"), part]),
  );
}

/** @param {HTMLElement} el @param {Session} session */
export function drawInvite(el, session) {
  const found = inviteFor(session);
  const host = session.hostLine;
  refill(el, [found, Boolean(host)], () => [
    h("div", "invite-code", h("span", "label", say("roomCode")), h("strong", CODE, session.code)),
    found && [
      h("img", { class: "qr", src: found.qr, alt: say("qrCode") }),
      h(
        "div",
        "invite-link",
        h("a", { href: found.url, translate: "no" }, breakable(found.url)),
        h("small", {}, say(`reach.${found.reach}`)),
        found.others.length > 0 &&
          h(
            "small",
            {},
            say("otherLinks", { links: found.others.map((url) => asName(short(url))).join(", ") }),
          ),
      ),
      h(
        "div",
        "row",
        !session.isScreen && shareButton(found.url),
        host &&
          (found.reach !== "anywhere" || session.view.room.address) &&
          button(say("inviteFaraway"), () => openFaraway(host, found)),
      ),
    ],
  ]);
}

/** @param {string} url */
function shareButton(url) {
  return "share" in navigator
    ? button(say("shareLink"), () => navigator.share({ url }).catch(() => {}))
    : button(say("copyLink"), () => copy(url));
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page on the home network has no clipboard, but may still copy a selection.
    const focused = document.activeElement;
    const field = h("input", { class: "unseen", value: text, readonly: true });
    (focused?.closest("dialog") ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    if (!copied) return toast(say("copyByHand"));
  }
  toast(say("copied"));
}

/** @param {Line} host @param {Invite} found */
function openFaraway(host, { port }) {
  const command = `cloudflared tunnel --url http://localhost:${port}`;
  const { address } = host.view.room;
  const use = async (/** @type {string | null} */ url) => {
    if (await host.act({ do: "set_address", url })) sheet.close();
  };
  const ask = {
    label: say("farawayPaste"),
    action: say("useIt"),
    value: address ?? "",
    maxlength: LIMITS.paste, // the tunnel's whole banner may be pasted
  };
  const sheet = openSheet(
    say("inviteFaraway"),
    h("p", {}, say("farawayRun")),
    h(
      "div",
      "command",
      h("code", { translate: "no" }, command),
      button(say("copy"), () => copy(command)),
    ),
    lineForm(ask, use),
    h("small", {}, say("farawayNote")),
    address && button(say("backToWifi"), () => use(null)),
  );
}

/** @param {Session} session */
export function openShowOnTv(session) {
  const url = inviteFor(session)?.url ?? new URL(session.code, HOME).href;
  const { hostLine: host, code } = session;
  const becomeScreen = async (/** @type {Line} */ line) => {
    if (line.view.seat !== null && !(await line.act({ do: "stand", person: line.view.me }))) return;
    const { token } = line.hello;
    const tokens = visitTo(code).tokens.filter((other) => other !== token);
    noteVisit(code, { tokens, screenToken: token });
    await go(`${code}/tv`);
  };
  const href = new URL(`${code}/tv`, HOME);
  openSheet(
    say("showOnTv"),
    h("p", {}, say("tvType")),
    h("strong", { class: "address", translate: "no" }, `${short(url)}/tv`),
    h("a", { class: "button", href, target: "_blank" }, say("tvNewWindow")),
    host &&
      !session.view.summary &&
      session.own.length === 1 && [
        button([icon("tv"), say("tvBecome")], () => becomeScreen(host)),
        h("small", {}, say("tvBecomeNote")),
      ],
  );
}

/** The host's device stops being the shared screen, and sits down again. @param {Session} session */
export async function stopBeingScreen(session) {
  const { line, code } = session;
  await line.act({ do: "admit", person: line.view.me });
  if (line.view.seat !== null) await go(code);
}

/** The shared screen's join code. A tap hides it. @param {Session} session */
export function cornerCode(session) {
  let shown = true;
  const el = button(null, () => (shown = !shown), "corner-code");
  session.watch(() => {
    const found = inviteFor(session);
    refill(el, [shown, found], () =>
      shown
        ? [
            found &&
              h("span", { translate: "no" }, short(found.url).slice(0, -session.code.length)),
            h("strong", CODE, session.code),
            h("span", "unseen", say("hideCode")),
          ]
        : say("showCode"),
    );
  });
  return el;
}
