"use strict";
// What both games' look-ups share. Keys are made once and only relabelled, so that focus stays put.
const odds = JSON.parse(document.getElementById("odds").textContent);
const answer = make("output", { id: "answer", "aria-live": "polite", tabindex: 0 });
const refreshers = [];
let state, fresh, describe;
let past = [];

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const die = (face) => make("i", { class: `die d${face}` });
const row = (kind, children) => make("div", { class: kind }, ...children);
const title = (text) => make("h3", {}, text);
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const sorted = (numbers) => [...numbers].sort((a, b) => a - b);

// An element that is brought up to date after every tap.
function live(element, refresh) {
  refreshers.push(() => refresh(element));
  return element;
}

// A key that may not be used says so with aria-disabled: a disabled one would drop the focus.
function key(label, content, action, { may = () => true, pressed, undoable = true } = {}) {
  const element = make("button", { type: "button", "aria-label": label }, ...content);
  element.onclick = () => {
    if (!may()) return;
    if (undoable) past = [...past.slice(-99), JSON.stringify(state)];
    action();
    draw();
    try {
      localStorage.setItem(odds.key, JSON.stringify({ state, past }));
    } catch {} // storage may be barred
  };
  return live(element, () => {
    element.setAttribute("aria-disabled", !may());
    if (pressed) element.setAttribute("aria-pressed", Boolean(pressed()));
  });
}

const undoKey = () =>
  key("undo", ["Undo"], () => (state = JSON.parse(past.pop())), { may: () => past.length, undoable: false });

function draw() {
  answer.replaceChildren(...describe().map((line) => make("span", {}, line)));
  for (const refresh of refreshers) refresh();
}

function start(first, lines, controls) {
  [state, fresh, describe] = [first(), first, lines];
  document.getElementById("no-script").replaceWith(row("board", [answer, row("controls", [...controls, make("p", {}, odds.note)])]));
  try {
    ({ state, past } = JSON.parse(localStorage.getItem(odds.key)));
    draw();
  } catch {
    [state, past] = [fresh(), []]; // nothing was kept, or not by this page
    draw();
  }
}
