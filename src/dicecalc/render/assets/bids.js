// Snyd. Odds and legal raises are picked out of the data; only the card's counting is done here.
// Seat 0 is you, and the last bid is always by the player before you.
const HAIR = 1e-9; // thirds of a die do not add up exactly
const newRound = () => ({ hand: [], bids: [], palifico: false, calza: false });
const newGame = (players, each) => ({ each, cups: Array(players).fill(each), ...newRound() });
const others = () => state.cups.slice(1).filter(Boolean);
const playing = () => state.cups[0] && others().length;
const most = (cups) => sum(cups.map((size) => size + odds.suites.some((suite) => suite.length === size)));
const named = ([quantity, face]) => `${quantity}×${face}`;

function rules() {
  if (state.palifico) return odds.rounds.at(-1);
  return odds.rounds[Number(state.bids.some(([, face]) => odds.rounds[0].plain_after.includes(face)))];
}

// Each face that may follow a bid, with its least and most, the lowest first.
function raises(last) {
  const highest = most(state.cups);
  return rules().raises[last ? last.join("x") : ""]
    .filter(([, least]) => least <= highest)
    .map(([face, least, most]) => ({ face, least, most: Math.min(most, highest) }));
}

function held(face) {
  if (odds.suites.includes(sorted(state.hand).join(""))) return state.hand.length + 1;
  return sum(state.hand.map((die) => rules().counts[die - 1][face - 1]));
}

function chance([quantity, face], exactly = false) {
  const need = quantity - held(face);
  if (need > most(others()) || (exactly && need < 0)) return "0%";
  const table = rules().tables[odds.by_cup ? sorted(others()).join(",") : sum(others())];
  const codes = odds.tails[table[face - 1]][Number(exactly)];
  const place = Math.min(2 * Math.max(need, 0), codes.length - 2);
  return odds.labels[parseInt(codes.slice(place, place + 2), 36)];
}

// The card's raises, the best first, and whether it calls bluff instead.
function card() {
  const [trust, patience, opens] = rules().card;
  const last = state.bids.at(-1);
  const guess = (face) => held(face) + rules().shares[face - 1] * sum(others())
    + trust * sum(others().reverse().filter((_, back) => state.bids.at(-1 - back)?.[1] === face));
  const room = ({ face, least }) => Math.round(1e6 * (guess(face) - least)) / 1e6;
  const best = raises(last).sort((a, b) => room(b) - room(a));
  const bids = best.map(({ face, least }) => [last ? least : Math.max(least, Math.floor(guess(face) - opens + HAIR)), face]);
  if (!last || !best.length) return { bids, calls: !best.length };
  const over = last[0] - guess(last[1]) + best[0].least - guess(best[0].face);
  return { bids, calls: over > patience + HAIR && held(last[1]) < last[0] };
}

function lines() {
  if (!playing()) return ["The game is over for you", "Set the table to start another."];
  const missing = state.cups[0] - state.hand.length;
  if (missing) return ["Tap your dice", `${missing} to go.`];
  const { bids, calls } = card();
  const last = state.bids.at(-1);
  const exact = rules().exact_from && others().length + 1 >= rules().exact_from;
  return [
    calls ? "Call bluff" : `${last ? "Bid" : "Open with"} ${named(bids[0])}`,
    last
      ? `${named(last)} holds ${chance(last)}${exact ? `, and is exact ${chance(last, true)}` : ""}.`
      : "If someone else opens, tap each bid.",
    bids.length ? `${last ? "Raises" : "Openings"}: ${bids.slice(0, 3).map((bid) => `${named(bid)} ${chance(bid)}`).join(", ")}` : "No raise is left.",
  ];
}

function faceKey(face) {
  const lowest = () => playing() && raises(state.bids.at(-1)).find((raise) => raise.face === face);
  return key(`bid on ${face}s`, [die(face)], () => state.bids.push([lowest().least, face]), { may: lowest });
}

function quantityKey(quantity) {
  const last = () => state.bids.at(-1);
  const allows = ({ face, least, most }) => face === last()[1] && least <= quantity && quantity <= most;
  const element = key(`quantity ${quantity}`, [String(quantity)], () => (last()[0] = quantity), {
    may: () => last() && raises(state.bids.at(-2)).some(allows),
    pressed: () => last()?.[0] === quantity,
  });
  return live(element, () => (element.hidden = quantity > (state.each + odds.by_cup) * state.cups.length));
}

function seatKey(seat) {
  const [loser, winners] = odds.sheds;
  const dice = live(make("small", {}), (small) => (small.textContent = `${state.cups[seat]} left`));
  const ended = (size, n) => state.calza
    ? Math.min(size + odds.calza * (n === seat), state.each)
    : Math.max(size - (n === seat ? loser : winners), 0);
  const tap = () => Object.assign(state, { cups: state.cups.map(ended) }, newRound());
  const element = key(seat ? `seat ${seat + 1}` : "me", [seat ? String(seat + 1) : "Me", dice], tap, { may: () => playing() && state.cups[seat] });
  return live(element, () => (element.hidden = seat >= state.cups.length));
}

const switchKey = (name, text, may) => key(name, [text], () => (state[name] = !state[name]), { may, pressed: () => state[name] });
const tableKeys = (what, choices, now, table) =>
  row("keys", choices.map((n) => key(`${n} ${what}`, [String(n)], () => (state = newGame(...table(n))), { pressed: () => now() === n })));

start(() => newGame(odds.players, odds.each), lines, [
  live(title(""), (heading) => heading.replaceChildren("Your dice ", ...state.hand.map(die))),
  row("keys", range(1, 6).map((face) =>
    key(`die ${face}`, [die(face)], () => state.hand.push(face), { may: () => state.hand.length < state.cups[0] }))),
  title("Each bid: its face, then how many"),
  row("keys", range(1, 6).map(faceKey)),
  live(make("p", { class: "said" }), (said) => (said.textContent = `Bids: ${state.bids.slice(-5).map(named).join(", ") || "none yet"}`)),
  row("keys many", range(1, (odds.largest_cup + odds.by_cup) * odds.most_players).map(quantityKey)),
  row("keys words", [
    undoKey(),
    ...(odds.palifico ? [switchKey("palifico", "Palifico", () => !state.bids.length)] : []),
    ...(odds.calza ? [switchKey("calza", "Right calza", playing)] : []),
  ]),
  live(title(""), (heading) => (heading.textContent = state.calza ? "Who called it?" : "Who lost? Seat 2 plays after you")),
  row("keys seats", range(0, odds.most_players - 1).map(seatKey)),
  title("New game: players"),
  tableKeys("players", range(2, odds.most_players), () => state.cups.length, (n) => [n, state.each]),
  title("New game: dice each"),
  tableKeys("dice each", range(1, odds.largest_cup), () => state.each, (n) => [state.cups.length, n]),
]);
