// The card's move and a bid's chance. Odds and legal raises are picked out of the data.
// Seat 0 is you, and the rest follow in turn. A bid is {quantity, face}.

import { odds, state } from "./lookup.js";

const CODE_DIGITS = 2;
const CODE_BASE = 36;

export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const sorted = (numbers) => [...numbers].sort((a, b) => a - b);
const rivalSeats = () => [...state.cups.keys()].filter((seat) => seat && state.cups[seat]);
const rivalCups = () => rivalSeats().map((seat) => state.cups[seat]);
// The last rival is the bidder, whose face is the bid's.
export const notedSeats = () => rivalSeats().slice(0, -1);
const namedFaces = () => [...notedSeats().map((seat) => state.named[seat]), state.face];
export const isSuite = () =>
  state.hand.length === state.cups[0] && odds.suites.includes(sorted(state.hand).join(""));

/** The most that these cups can count for one face. */
export function mostIn(cups) {
  const mayBeSuite = (size) => odds.suites.some((suite) => suite.length === size);
  return sum(cups.map((size) => (mayBeSuite(size) ? size + 1 : size)));
}

/** A bid on the jokers that is in view needs no switch to say so. */
export function isShownByBids({ name }) {
  return name === "wildWasBid" && namedFaces().some((face) => odds.ends_jokers.includes(face));
}

export const isOn = (each) => state[each.name] || isShownByBids(each);

/** How the dice count, and what may be bid, with the switches as they stand. */
export function counting() {
  const on = odds.switches.find(isOn);
  return odds.countings[on ? on.counting : 0];
}

export function held(face) {
  if (isSuite()) return state.hand.length + 1;
  return sum(state.hand.map((die) => counting().counts[die - 1][face - 1]));
}

export function spoken({ quantity, face }) {
  return `${odds.numbers[quantity] ?? quantity} ${face}${quantity === 1 ? "" : "s"}`;
}

/** The bid's chances in words, with your untapped dice taken as unseen. Null if none is known. */
export function chances({ quantity, face }) {
  const untapped = state.cups[0] - state.hand.length;
  if (odds.by_cup && untapped && state.hand.length) return null;
  const unseen = [...rivalCups(), untapped].filter(Boolean);
  const places = counting().tables[odds.by_cup ? sorted(unseen).join(",") : sum(unseen)];
  if (!places) return null;
  const need = quantity - held(face);
  const [atLeast, exactly] = odds.tails[places[face - 1]];
  return {
    atLeast: labelAt(atLeast, Math.max(need, 0)),
    exactly: exactly && (need < 0 ? "0%" : labelAt(exactly, need)),
  };
}

function labelAt(codes, need) {
  const place = Math.min(CODE_DIGITS * need, codes.length - CODE_DIGITS);
  return odds.labels[Number.parseInt(codes.slice(place, place + CODE_DIGITS), CODE_BASE)];
}

const isImpossible = ({ quantity, face }) => quantity > held(face) + mostIn(rivalCups());
const isPlain = (face) => counting().plain.includes(face);
const bidding = (bid, why) => ({ words: `Bid ${spoken(bid)}`, why });
const calling = (why) => ({ words: "Call bluff", why });

/** The lowest legal bid on each face, from the highest face down. */
function lowestRaises(last) {
  const quantities = counting().raises[last ? `${last.quantity}x${last.face}` : ""];
  const bids = odds.faces.map((face) => ({ quantity: quantities[face - 1], face }));
  return bids.filter(({ quantity }) => quantity && quantity <= mostIn(state.cups)).reverse();
}

function weigh(bid) {
  const named = namedFaces().filter((face) => face === bid.face).length;
  const strip = counting().strips[bid.face - 1];
  const number = strip[Math.min(named, strip.length - 1)][sum(rivalCups())];
  const limit = held(bid.face) + number;
  const spare = limit - bid.quantity;
  const words =
    `Your limit on ${bid.face}s is ${held(bid.face)} of yours + ${number} = ${limit}, ` +
    `so ${spoken(bid)} ${verdict(spare)}.`;
  return { bid, spare, words };
}

function verdict(spare) {
  if (spare === 0) return "just fits";
  return spare > 0 ? `is ${spare} under` : `is ${-spare} over`;
}

/** The card's move after the last bid, or to open. Sorting keeps the higher face first in a tie. */
export function cardMove(last) {
  if (last && isImpossible(last)) return calling("No dice could make it true.");
  const raises = lowestRaises(last);
  const sixes = raises.find(({ face }) => face === odds.top_face);
  const isTheEnd = sum(state.cups) <= odds.last_dice && rivalSeats().length > 1;
  if (isTheEnd && sixes && sixes.quantity <= held(sixes.face) + 1) {
    return bidding(sixes, `With ${sum(state.cups)} dice left, go to ${sixes.face}s.`);
  }
  if (!last) return opening(raises);
  const isWeighed = ({ face }) => isPlain(face) || (odds.converts && state.hand.includes(face));
  const possible = raises.filter((bid) => isWeighed(bid) && !isImpossible(bid));
  possible.sort((a, b) => isPlain(a.face) - isPlain(b.face)); // jokers win a tie
  const [best] = possible.map(weigh).sort((a, b) => b.spare - a.spare);
  if (!best) return calling("No raise that the card would make can be true.");
  return best.spare >= 0
    ? bidding(best.bid, best.words)
    : calling(`No raise fits, not even the best. ${best.words}`);
}

function opening(bids) {
  const faces = bids.map(({ face }) => face).filter(isPlain);
  const [face] = faces.sort((a, b) => held(b) - held(a));
  const bid = { quantity: Math.max(held(face), 1), face };
  return bidding(bid, "To open, bid what you hold of your best face.");
}
