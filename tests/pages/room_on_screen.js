// Finds text that is cut, targets that are small and controls that are out of reach.
// With text larger than `ordinary`, words may break and a game may scroll.
window.roomOnScreen = async (ordinary) => {
  const root = document.documentElement;
  const front = () => [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const style = (el) => getComputedStyle(el);
  const isShown = (el) =>
    el.getClientRects().length > 0 &&
    style(el).visibility === "visible" &&
    !el.closest(".unseen, .flier, details:not([open]) > :not(summary), #waiting");
  const name = (el) =>
    `${el.className || el.tagName} "${(el.getAttribute("aria-label") ?? el.textContent).slice(0, 30)}"`;
  const ancestors = (el) => (el === document.body ? [] : [el, ...ancestors(el.parentElement)]);
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const AXES = [
    { from: "left", to: "right", overflow: "overflowX", offset: "scrollLeft" },
    { from: "top", to: "bottom", overflow: "overflowY", offset: "scrollTop" },
  ];

  function texts() {
    const walker = document.createTreeWalker(front(), NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) found.push(walker.currentNode);
    return found.filter((text) => text.data.trim() && isShown(text.parentElement));
  }

  function rangeOf(text, from = 0, to = text.length) {
    const range = document.createRange();
    range.setStart(text, from);
    range.setEnd(text, to);
    return range;
  }

  function isCut(text, { from, to, overflow, offset }) {
    const words = rangeOf(text).getBoundingClientRect();
    // A line's box is taller than its letters.
    const slack = from === "top" ? 0.3 * parseFloat(style(text.parentElement).fontSize) : 1.5;
    const within = (start, end) => words[from] >= start - slack && words[to] <= end + slack;
    const onTv = location.pathname.endsWith("/tv");
    for (const el of ancestors(text.parentElement)) {
      const box = el.getBoundingClientRect();
      // Nobody can scroll a TV. Older questions leave its list, and stay in What we know.
      const passes = !onTv || el.matches(".said");
      if (scrolls(style(el)[overflow]) && passes) return !within(box[from] - el[offset], Infinity);
      const holds = style(el)[overflow] !== "visible" || el.matches("button, li, .paper, .who");
      if (holds && !el.matches(".tile") && !within(box[from], box[to])) return true;
    }
    const height = onTv ? innerHeight : Infinity;
    return from === "left" ? !within(0, root.clientWidth) : !within(-scrollY, height);
  }

  const cutText = () =>
    texts()
      .filter((text) => AXES.some((axis) => isCut(text, axis)))
      .map((text) => `cut: ${name(text.parentElement)}`);

  // Only a word of more than ten letters, or an address, may run on to the next line.
  const brokenWords = () =>
    texts().flatMap((text) =>
      [...text.data.matchAll(/(?<!\S)[A-Za-z]{2,10}(?!\S)/g)]
        .filter(({ 0: word, index }) => {
          return rangeOf(text, index, index + word.length).getClientRects().length > 1;
        })
        .map(([word]) => `broken: ${word} in ${name(text.parentElement)}`),
    );

  const controls = () =>
    [...front().querySelectorAll("button, a[href], input, select, summary")]
      .filter(isShown)
      .map((el) => (el.matches("[type=checkbox], [type=radio]") ? el.closest("label") : el));

  function isSmall(el) {
    const { offsetWidth: width, offsetHeight: height } = el;
    // A board shared on a phone has no room, and so the page offers Turns.
    if (el.closest(".edge") && Math.min(innerWidth, innerHeight) < 600) return false;
    // A tile can be only as wide as its row allows.
    return height < 44 || (width < 44 && !el.matches(".tile"));
  }

  const smallTargets = () =>
    controls().flatMap((el) => [
      ...(isSmall(el) ? [`small: ${name(el)} ${el.offsetWidth}x${el.offsetHeight}`] : []),
      ...(el.matches(".field") && parseFloat(style(el).fontSize) < 16 ? [`zooms: ${name(el)}`] : []),
    ]);

  function isReached(el) {
    el.scrollIntoView({ block: "center", inline: "center" });
    // A script can scroll what a finger cannot.
    const forced = ancestors(el).some((each) =>
      AXES.some(({ overflow, offset }) => each[offset] && !scrolls(style(each)[overflow])),
    );
    const { x, y, width, height } = el.getBoundingClientRect();
    // A control that has just come under a tap lets the next one through, for a moment.
    if (el.matches("[data-settling]")) el.style.pointerEvents = "auto";
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    el.style.pointerEvents = "";
    return !forced && !scrollX && el.contains(hit);
  }

  function outOfReach() {
    const places = [root, ...document.querySelectorAll("body *")].map((el) => [el, el.scrollTop]);
    // The box in the hand covers the table until it is put down.
    const layer = front().querySelector(".holding") ?? front();
    const lastAnswer = [...layer.querySelectorAll(".said > :last-child .stamp")].filter(isShown);
    const missed = [...controls(), ...lastAnswer].filter(
      (el) => layer.contains(el) && !isReached(el),
    );
    for (const [el, top] of places) el.scrollTop = top;
    return missed.map((el) => `out of reach: ${name(el)}`);
  }

  // The page takes a frame to measure itself, and another to fit its text.
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  for (const animation of document.getAnimations()) {
    if (animation.effect.getTiming().iterations !== Infinity) animation.finish();
  }
  const scrollsInPlay = document.querySelector(".at-table") && root.scrollHeight > innerHeight;
  return [
    root.scrollWidth > innerWidth && "scrolls sideways",
    ...cutText(),
    ...outOfReach(),
    ...(ordinary ? [scrollsInPlay && "scrolls in play", ...brokenWords(), ...smallTargets()] : []),
  ].filter(Boolean);
};
