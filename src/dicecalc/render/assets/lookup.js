"use strict";
// Picks answers out of the data above. It knows no rules and works out no chance.
const odds = JSON.parse(document.getElementById("odds").textContent);
const lookup = document.getElementById("lookup");

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const die = (face) => make("i", { class: `die d${face}` });
const row = (kind, children) => make("div", { class: kind }, ...children);
const title = (text) => make("h3", {}, text);
const upTo = (most) => Array.from({ length: most }, (_, n) => n + 1);
const sorted = (numbers) => [...numbers].sort((a, b) => a - b);

function button(label, content, action, { pressed, disabled } = {}) {
  const element = make("button", { type: "button", "aria-label": label }, ...content);
  if (pressed !== undefined) element.setAttribute("aria-pressed", pressed);
  element.disabled = Boolean(disabled);
  element.onclick = () => {
    action();
    draw();
    lookup.querySelector(`[aria-label="${label}"]`)?.focus({ preventScroll: true });
  };
  return element;
}

function stepper(what, key, most) {
  return row("stepper", [
    button(`fewer ${what}`, ["−"], () => state[key]--, { disabled: state[key] <= 1 }),
    make("span", {}, state[key]),
    button(`more ${what}`, ["+"], () => state[key]++, { disabled: state[key] >= most }),
  ]);
}

// Keys that add to a list, over the list itself, where a tap takes an item away again.
function collector(what, list, most, choices, shown) {
  const add = (n) => button(`add ${what} ${n}`, [shown(n)], () => list.push(n), { disabled: list.length >= most });
  const drop = (n, place) => button(`remove ${what} ${n}`, [shown(n)], () => list.splice(place, 1));
  return [row("keys", choices.map(add)), row("chosen", list.length ? [...list.map(drop), "tap to remove"] : ["None yet"])];
}

function pick() {
  const keys = odds.throws.map(([faces], n) =>
    button(faces.join(""), faces.map(die), () => (state.pick = n), { pressed: n === state.pick }));
  return [odds.throws[state.pick][1], true, [title(odds.prompt), row("keys throws", keys)]];
}

function count() {
  const { hand, cups, quantity, face } = state;
  const column = face - 1 + (state.switched ? 6 : 0);
  const held = odds.held[sorted(hand).join("")][column];
  const need = Math.max(quantity - held, 0);
  const tail = odds.tails[odds.tables[odds.by_cup ? sorted(cups).join(",") : state.others][column]];
  const [holds, bluff, even] = odds.labels[parseInt(tail.substr(Math.min(2 * need, tail.length - 2), 2), 36)];
  const unseen = odds.by_cup ? cups.reduce((a, b) => a + b, 0) : state.others;
  const lines = [
    `${quantity}×${face} holds ${holds}`,
    `You hold ${held}, and need ${need} from ${unseen} unseen.`,
    `Calling bluff wins ${bluff}, if the bid was blind.`,
  ];
  const others = odds.by_cup
    ? [title(`Other cups: tap a size to add (up to ${odds.most_others})`),
       ...collector("cup", cups, odds.most_others, upTo(odds.largest_cup), String)]
    : [title("Dice in the other cups"), stepper("dice", "others", odds.most_others)];
  return [lines, even, [
    title("Your dice: tap to add"),
    ...collector("die", hand, odds.largest_cup, upTo(6), die),
    ...others,
    title("The bid: how many, of which face"),
    stepper("bid", "quantity", 999),
    row("keys", odds.faces.map((n) => button(`face ${n}`, [die(n)], () => (state.face = n), { pressed: n === face }))),
    ...(odds.switch ? [button(odds.switch, [odds.switch], () => (state.switched = !state.switched), { pressed: Boolean(state.switched) })] : []),
  ]];
}

const others = odds.kind === "Count" && odds.start.reduce((a, b) => a + b, 0);
const state = odds.kind === "Pick"
  ? { pick: odds.start }
  : { hand: [], cups: [...odds.start], others, quantity: Math.ceil(others / 3), face: 4 };
const answer = make("output", { id: "answer", "aria-live": "polite" });
const controls = make("div", {});

function draw() {
  const [lines, even, keys] = odds.kind === "Pick" ? pick() : count();
  answer.className = even ? "yes" : "no";
  answer.replaceChildren(...lines.map((line) => make("span", {}, line)));
  controls.replaceChildren(...keys);
}

lookup.append(answer, controls);
lookup.hidden = false;
draw();
