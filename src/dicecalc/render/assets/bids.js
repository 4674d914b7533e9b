// Snyd's look-up: the cups, your dice, the bid that reached you, and what each rival last named.

import {
  changed,
  die,
  key,
  latest,
  make,
  odds,
  range,
  row,
  set,
  start,
  state,
  title,
} from "./lookup.js";
import {
  cardMove,
  chances,
  counting,
  held,
  isOn,
  isShownByBids,
  isSuite,
  mostIn,
  notedSeats,
  spoken,
  sum,
} from "./snyd-card.js";

const FACES = range(1, 6);

// A quantity or a face of 0 is none. `named` has a face for each seat.
const noBids = () => ({ quantity: 0, face: 0, named: [], wildWasBid: false });
const noRound = () => ({ hand: [], palifico: false, ...noBids() });
const dice = (count) => (count === 1 ? "1 die" : `${count} dice`);
const seatName = (seat) => (seat ? `Seat ${seat + 1}` : "You");
const players = () => state.cups.filter(Boolean).length;
const lastBid = () =>
  state.quantity && state.face ? { quantity: state.quantity, face: state.face } : null;

function lines() {
  if (players() < 2) return ["The game is over", "Start a new one, or mend the cups."];
  const last = lastBid();
  if (!last && state.face) return [`How many ${state.face}s?`, "Tap the number."];
  if (!last && state.quantity) return [`${state.quantity} of which face?`, "Tap the face."];
  const chance = last && chanceLine(last);
  if (!state.cups[0]) return ["You have no dice left", chance];
  const untapped = state.cups[0] - state.hand.length;
  if (untapped) {
    const rest = state.hand.length ? `${untapped} more` : `your ${dice(untapped)}`;
    return [`Tap ${rest}`, chance || (!last && "Then tap the bid that reached you.")];
  }
  const move = cardMove(last);
  return [move.words, chance, move.why];
}

function chanceLine(bid) {
  const found = chances(bid);
  if (!found) return null;
  const mayCallExact = counting().exact_from && players() >= counting().exact_from;
  const exact = mayCallExact ? `, and exact ${found.exactly}` : "";
  return `The bid of ${spoken(bid)} is true ${found.atLeast} of the time${exact}.`;
}

function switchKey(each) {
  const { name, words } = each;
  const options = { pressed: isOn(each), may: !isShownByBids(each), asks: true, spoken: "" };
  const flip = set({ [name]: !state[name] });
  return key(name, [`${words}: ${isOn(each) ? "yes" : "no"}`], flip, options);
}

function palificoReminder() {
  const mayBe = odds.switches.some(({ name }) => name === "palifico") && !state.palifico;
  const isTime = mayBe && state.cups.includes(1) && players() > 2;
  return isTime && make("small", {}, "If someone has just come down to one die, it is palifico.");
}

/** Once your cup is full, the next die starts a new hand. */
function dieKey(face) {
  const before = state.hand.length < state.cups[0] ? state.hand : [];
  const options = { may: state.cups[0] > 0, repeats: before.length + 1 < state.cups[0] };
  return key(`die ${face}`, [die(face)], set({ hand: [...before, face] }), options);
}

function handRow() {
  const shown = state.hand.map((face, place) => {
    const rest = state.hand.filter((_, other) => other !== place);
    const options = { spoken: `${face}, take this die away` };
    return key(`take die ${place + 1}`, [die(face)], set({ hand: rest }), options);
  });
  const suite = isSuite() && make("small", {}, `A suite: ${held(1)} of every face`);
  return row("hand", [title("Your dice"), ...shown, suite]);
}

function faceKey(face) {
  const options = {
    may: odds.faces.includes(face),
    pressed: state.face === face,
    asks: state.quantity > 0,
  };
  return key(`bid on ${face}s`, [`${face}s`], set({ face }), options);
}

function quantityKey(quantity) {
  const options = { pressed: state.quantity === quantity, asks: state.face > 0 };
  return key(`quantity ${quantity}`, [String(quantity)], set({ quantity }), options);
}

function bidRows() {
  const quantities = range(1, Math.max(mostIn(state.cups), state.quantity));
  const options = { pressed: !state.quantity && !state.face, asks: true };
  const opening = key("i open", ["I open"], set(noBids()), options);
  return [
    title("The bid that reached you"),
    row("keys many", [opening, ...quantities.map(quantityKey)]),
    row("keys faces", FACES.map(faceKey)),
  ];
}

function setCups(cups) {
  state.cups = cups;
  state.hand = state.hand.slice(0, cups[0]);
}

function lose(loser) {
  const givenUp = (seat) => (seat === loser ? odds.loser_gives : odds.winners_give);
  state.cups = state.cups.map((size, seat) => Math.max(size - givenUp(seat), 0));
  Object.assign(state, noRound());
}

function leave(leaver) {
  const stays = (_, seat) => seat !== leaver;
  state.named = state.cups.map((_, seat) => state.named[seat] ?? 0).filter(stays);
  state.cups = state.cups.filter(stays);
}

function namedChoice(seat) {
  const name = `named by ${seat + 1}`;
  const isNoted = notedSeats().includes(seat);
  const label = `the face that seat ${seat + 1} last named`;
  const faces = odds.faces.map((face) => make("option", { value: face }, `${face}s`));
  const none = make("option", { value: 0 }, "–");
  const choice = make("select", { "data-key": name, "aria-label": label }, none, ...faces);
  choice.value = isNoted ? state.named[seat] || 0 : state.face;
  choice.disabled = !isNoted;
  choice.onchange = () => {
    state.named[seat] = Number(choice.value);
    changed(name, true);
  };
  return choice;
}

function seatRow(size, seat) {
  const number = seat + 1;
  const sized = (to) => () => setCups(state.cups.map((old, other) => (other === seat ? to : old)));
  const mayLose = size > 0 && players() > 1;
  const mayLeave = state.cups.length > 2;
  return row("seat", [
    make("span", {}, seatName(seat)),
    key(`fewer for ${number}`, ["−"], sized(size - 1), { may: size > 0, repeats: true }),
    make("b", { class: "cup" }, String(size)),
    key(`more for ${number}`, ["+"], sized(size + 1), {
      may: size < odds.largest_cup,
      repeats: true,
    }),
    seat && size ? namedChoice(seat) : make("span", {}),
    key(`seat ${number} lost`, ["Lost"], () => lose(seat), { may: mayLose }),
    seat > 0 && key(`seat ${number} leaves`, ["×"], () => leave(seat), { may: mayLeave }),
  ]);
}

function tableRows() {
  const join = () => setCups([...state.cups, Math.max(...state.cups) || odds.each]);
  const mayJoin = state.cups.length < odds.most_players;
  const newGameKey = (each) => {
    const newGame = set({ cups: state.cups.map(() => each), ...noRound() });
    return key(`new game with ${each}`, [String(each)], newGame);
  };
  const headings = ["", "Dice", "Last bid"].map((words) => make("small", {}, words));
  return [
    title(`The cups, in turn from you: ${dice(sum(state.cups))}`),
    row("seat headings", headings),
    ...state.cups.map(seatRow),
    row("keys words", [
      key("add a seat", ["Add a seat"], join, { may: mayJoin, repeats: true }),
      key("clear", ["Clear dice and bids"], set(noRound())),
    ]),
    title("New game, with so many dice each"),
    row("keys", range(1, odds.largest_cup).map(newGameKey)),
  ];
}

/** Earlier pages followed the round, and stored all of its bids, at last with their seats. */
function upgrade(stored) {
  if (!stored.bids) return stored;
  const [quantity, face] = latest(stored.bids) ?? [0, 0];
  // The first pages stored no seats. Their bids went round in turn, and the first's ended before you.
  const ring = [...stored.cups.keys()].filter((seat) => stored.cups[seat]);
  const toMove = Math.max(ring.indexOf(stored.turn), 0);
  const named = stored.cups.map(() => 0);
  stored.bids.forEach(([, namedFace, maker], place) => {
    const turnsAgo = (stored.bids.length - place) % ring.length;
    const seat = maker ?? ring[(toMove + ring.length - turnsAgo) % ring.length];
    if (seat > 0) named[seat] = namedFace;
  });
  return {
    cups: stored.cups,
    hand: stored.hand.slice(0, stored.cups[0]),
    quantity,
    face,
    named,
    palifico: Boolean(stored.palifico),
    wildWasBid: stored.bids.some((bid) => odds.ends_jokers.includes(bid[1])),
  };
}

start({
  fresh: () => ({ cups: Array(odds.players).fill(odds.each), ...noRound() }),
  upgrade,
  view: () => ({
    lines: [...lines(), palificoReminder()],
    switches: odds.switches.map(switchKey),
    keys: [handRow(), row("keys", FACES.map(dieKey)), ...bidRows(), ...tableRows()],
  }),
});
