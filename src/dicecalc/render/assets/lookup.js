"use strict";
// What both games' look-ups share.
const odds = JSON.parse(document.getElementById("odds").textContent);
const answer = make("output", { id: "answer", "aria-live": "polite", tabindex: 0 });
const controls = make("div", { class: "controls" });
let state, game;
let past = [];
let lastTap = null;

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

const die = (face) => make("i", { class: `die d${face}`, role: "img", "aria-label": face });
const row = (kind, children) => make("div", { class: kind }, ...children);
const title = (text) => make("h3", {}, text);
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);
const latest = (list) => list[list.length - 1];
const set = (changes) => () => Object.assign(state, changes);

// The second half of a double tap: as quick, and on the same spot, whatever key is there by now.
function isBounce(tap) {
  const near = lastTap && Math.hypot(tap.clientX - lastTap.clientX, tap.clientY - lastTap.clientY) < 12;
  return tap.detail > 0 && near && tap.timeStamp - lastTap.timeStamp < 400;
}

// A key that may not be used says so with aria-disabled: a disabled one could not keep the focus.
function key(name, content, action, { may = true, pressed, repeats, spoken = name } = {}) {
  const element = make("button", { type: "button", "data-key": name, "aria-disabled": !may }, ...content);
  const words = element.textContent.trim();
  element.setAttribute("aria-label", spoken.toLowerCase().includes(words.toLowerCase()) ? spoken : [words, spoken].filter(Boolean).join(", "));
  if (pressed !== undefined) element.setAttribute("aria-pressed", Boolean(pressed));
  element.onclick = (tap) => {
    if (!may || isBounce(tap)) return;
    lastTap = repeats ? null : tap;
    const before = JSON.stringify(state);
    action();
    if (game.remember && name !== "undo") game.remember(JSON.parse(before));
    draw();
    const again = controls.querySelector(`[data-key="${name}"]`), box = answer.getBoundingClientRect();
    if (again) again.focus({ preventScroll: true });
    if (box.top < -1 || (box.bottom > innerHeight + 1 && box.top > innerHeight / 4)) answer.parentNode.scrollIntoView();
    try {
      localStorage.setItem(odds.key, JSON.stringify({ state, past }));
    } catch {} // storage may be barred
  };
  return element;
}

function draw() {
  const { lines, keys } = game.view();
  answer.replaceChildren(...lines.filter(Boolean).map((line) => (line.append ? line : make("span", {}, line))));
  answer.scrollTop = 0;
  controls.replaceChildren(...keys.filter(Boolean), make("p", {}, odds.note));
}

function start(rules) {
  game = rules;
  document.getElementById("no-script").replaceWith(row(odds.views ? "board tall" : "board", [answer, controls]));
  try {
    ({ state, past } = JSON.parse(localStorage.getItem(odds.key)));
    state = game.upgrade(state);
    past = game.remember ? past : [];
    draw();
  } catch {
    [state, past] = [game.fresh(), []]; // nothing was kept, or not by this page
    draw();
  }
}
