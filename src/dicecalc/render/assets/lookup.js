"use strict";
// What both games' look-ups share. Seat 0 is you.
const odds = JSON.parse(document.getElementById("odds").textContent);
const answer = make("output", { id: "answer", "aria-live": "polite" });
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
const die = (face) => make("i", { class: `die d${face}` });
const row = (kind, children) => make("div", { class: kind }, ...children);
const title = (text) => make("h3", {}, text);
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const sorted = (numbers) => [...numbers].sort((a, b) => a - b);
const latest = (list) => list[list.length - 1];
const set = (changes) => () => Object.assign(state, changes);
const seatName = (seat) => (seat ? `Seat ${seat + 1}` : "You");

// The second half of a double tap: as quick, and on the same spot, whatever key is there by now.
function isBounce(tap) {
  const near = lastTap && Math.hypot(tap.clientX - lastTap.clientX, tap.clientY - lastTap.clientY) < 12;
  return tap.detail > 0 && near && tap.timeStamp - lastTap.timeStamp < 400;
}

// A key that may not be used says so with aria-disabled: a disabled one could not keep the focus.
function key(label, content, action, { may = true, pressed, repeats, undoable = true } = {}) {
  const element = make("button", { type: "button", "aria-label": label, "aria-disabled": !may }, ...content);
  if (pressed !== undefined) element.setAttribute("aria-pressed", Boolean(pressed));
  element.onclick = (tap) => {
    if (!may || isBounce(tap)) return;
    lastTap = repeats ? null : tap;
    if (undoable) past = [...past.slice(-99), JSON.stringify(state)];
    action();
    if (draw()) answer.scrollIntoView({ block: "nearest" });
    const again = [...controls.querySelectorAll("button")].find((each) => each.getAttribute("aria-label") === label);
    if (again) again.focus({ preventScroll: true });
    try {
      localStorage.setItem(odds.key, JSON.stringify({ state, past }));
    } catch {} // storage may be barred
  };
  return element;
}
const word = (text, action, options) => key(text.toLowerCase(), [text], action, options);
const toggle = (text, name) => word(text, set({ [name]: !state[name] }), { pressed: state[name] });
const undoKey = () =>
  word("Undo", () => (state = game.upgrade(JSON.parse(past.pop()))), { may: past.length > 0, repeats: true, undoable: false });

const turnKeys = (seats) => [
  title("Whose turn is it? Seat 2 plays after you"),
  row("keys", seats.map((seat) =>
    key(`turn ${seat + 1}`, [seat ? String(seat + 1) : "Me"], () => game.setTurn(seat), { pressed: state.turn === seat }))),
];

// Once friends read you, the card has two moves. The lot was drawn when the turn began.
function byLot(usual, rare) {
  if (!state.read || usual.words === rare.words) return usual;
  const drawn = state.lot < 1 / 3 ? rare : usual;
  return { ...drawn, small: `Drawn by lot. Two times in three: ${usual.words}. One in three: ${rare.words}.` };
}

// Gives true if it shows a move to make.
function draw() {
  const { lines, keys, move } = game.view();
  const shown = move ? [move.words, move.why, ...lines] : lines;
  answer.replaceChildren(...shown.filter(Boolean).map((line) => make("span", {}, line)));
  if (move && move.small) answer.append(make("small", {}, move.small));
  controls.replaceChildren(...keys.filter(Boolean), make("p", {}, odds.note));
  return Boolean(move);
}

function start(rules) {
  game = rules;
  document.getElementById("no-script").replaceWith(row("board", [answer, controls]));
  try {
    ({ state, past } = JSON.parse(localStorage.getItem(odds.key)));
    state = game.upgrade(state);
    draw();
  } catch {
    [state, past] = [game.fresh(), []]; // nothing was kept, or not by this page
    draw();
  }
}
