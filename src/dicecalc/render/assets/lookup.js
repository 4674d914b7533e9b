// What both games' look-ups share. All that shows follows from `state`, and all of `state` shows.

export const odds = JSON.parse(document.getElementById("odds").textContent);
export const state = {};

const BOUNCE_PIXELS = 12;
const BOUNCE_MILLISECONDS = 400;
// An answer that takes more of the screen than this would hide the keys, so it scrolls with them.
const MOST_PINNED = 0.5;

const controls = make("div", { class: "controls" });
const answer = make("output", { id: "answer", "aria-live": "polite" });
const switches = make("div", { class: "switches" });
const result = make("div", { class: "result" }, answer, switches);
let viewOfState;
let lastTap = null;

export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

export const die = (face) => make("i", { class: `die d${face}`, role: "img", "aria-label": face });
export const row = (kind, children) => make("div", { class: kind }, ...children);
export const title = (text) => make("h2", {}, text);
export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);
export const latest = (list) => list[list.length - 1];
export const set = (changes) => () => Object.assign(state, changes);

/**
 * A key that does `action` and draws the page again. `spoken` adds to its words for a screen
 * reader. A key that `repeats` may be tapped twice quickly, and one that `asks` shows the answer.
 */
export function key(name, content, action, options = {}) {
  const { may = true, pressed, repeats, asks, spoken = name } = options;
  // A key that is really disabled could not keep the focus.
  const attributes = { type: "button", "data-key": name, "aria-disabled": !may };
  const element = make("button", attributes, ...content);
  element.setAttribute("aria-label", labelFor(element.textContent.trim(), spoken));
  if (pressed !== undefined) element.setAttribute("aria-pressed", Boolean(pressed));
  element.onclick = (tap) => {
    if (!may || isBounce(tap)) return;
    lastTap = repeats ? null : tap;
    action();
    changed(name, asks);
  };
  return element;
}

function labelFor(words, spoken) {
  if (spoken.toLowerCase().includes(words.toLowerCase())) return spoken;
  return [words, spoken].filter(Boolean).join(", ");
}

/** The second half of a double tap: as quick, and on the same spot, whatever is there by now. */
function isBounce(tap) {
  if (!lastTap || tap.detail === 0) return false;
  const distance = Math.hypot(tap.clientX - lastTap.clientX, tap.clientY - lastTap.clientY);
  return distance < BOUNCE_PIXELS && tap.timeStamp - lastTap.timeStamp < BOUNCE_MILLISECONDS;
}

/** Draws and stores the state, after the control of this name has changed it. */
export function changed(name, asks) {
  draw();
  document.querySelector(`[data-key="${name}"]`)?.focus({ preventScroll: true });
  const isPinned = result.classList.contains("pinned");
  if (asks) result.scrollIntoView({ block: isPinned ? "nearest" : "start" });
  try {
    localStorage.setItem(odds.key, JSON.stringify({ state }));
  } catch {
    // Storage may be barred.
  }
}

function draw() {
  const shown = viewOfState();
  const lines = shown.lines.filter(Boolean);
  answer.replaceChildren(...lines.map((line) => (line.append ? line : make("span", {}, line))));
  switches.replaceChildren(...(shown.switches ?? []));
  controls.replaceChildren(...shown.keys.filter(Boolean));
  pin();
}

function pin() {
  result.classList.toggle("pinned", result.offsetHeight <= MOST_PINNED * innerHeight);
}

/**
 * Opens a game's look-up. `fresh` is its first state, `upgrade` turns what any release stored into
 * today's state, and `view` gives the answer's `lines`, its `switches` and the `keys`.
 */
export function start(game) {
  viewOfState = game.view;
  const note = make("p", { class: "key" }, odds.note);
  document.getElementById("no-script").replaceWith(row("board", [controls, result]), note);
  try {
    const stored = JSON.parse(localStorage.getItem(odds.key));
    Object.assign(state, game.fresh(), game.upgrade(stored.state));
    draw();
  } catch {
    // Nothing was stored, or not by this page.
    Object.assign(state, game.fresh());
    draw();
  }
  new ResizeObserver(pin).observe(result);
  addEventListener("resize", pin);
}
