// Snyd. Odds and legal raises are picked out of the data; only the card's sums are done here.
// Seat 0 is you. A bid is [quantity, face, its maker's seat].
const newRound = () => ({
  hand: [], fixing: null, bids: [], quantity: 0, face: 0, palifico: null, calza: false, screen: "round",
});
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const sorted = (numbers) => [...numbers].sort((a, b) => a - b);
const seatName = (seat) => (seat ? `Seat ${seat + 1}` : "You");
const dice = (count) => (count === 1 ? "1 die" : `${count} dice`);
const word = (text, action, options) => key(text.toLowerCase(), [text], action, options);
const toggle = (text, name) => word(text, set({ [name]: !state[name] }), { pressed: state[name] });
const seats = () => range(0, state.cups.length - 1).filter((seat) => state.cups[seat]);
const seatFrom = (seat) => [...seats().filter((each) => each >= seat), ...seats()][0];
const others = () => state.cups.slice(1).filter(Boolean);
const most = (cups) => sum(cups.map((size) => size + odds.suites.some((suite) => suite.length === size)));
const named = ([quantity, face]) => `${quantity}×${face}`;
const mayCallExact = () => rules().exact_from > 0 && seats().length >= rules().exact_from;
const oneFace = () => state.bids.every(([, face]) => face === state.bids[0][1]);

function rules() {
  if (state.palifico) return latest(odds.rounds);
  return odds.rounds[Number(state.bids.some(([, face]) => odds.rounds[0].plain_after.includes(face)))];
}

// Each face that may be bid now, with its least and most.
function raises() {
  const highest = most(state.cups), last = latest(state.bids);
  return rules().raises[last ? `${last[0]}x${last[1]}` : ""]
    .filter(([, least]) => least <= highest && !(last && last[0] > highest))
    .map(([face, least, most]) => ({ face, least, most: Math.min(most, highest) }));
}

const isSuite = () => odds.suites.includes(sorted(state.hand).join(""));

function held(face) {
  if (isSuite()) return state.hand.length + 1;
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

// The face of each rival's latest bid. On your turn the last was by the one before you, whatever was missed.
function shownFaces() {
  const faces = new Map(state.bids.map(([, face, seat], n) => [n + 1 < state.bids.length ? seat : latest(seats()), face]));
  return seats().slice(1).map((seat) => faces.get(seat));
}

const impossible = ([quantity, face]) => quantity > held(face) + most(others());
function lowest(face) {
  const raise = raises().find((each) => each.face === face);
  return raise && [raise.least, face];
}

function weigh(bid) {
  const face = bid[1], strip = rules().strips[face - 1];
  const rivals = shownFaces().filter((shown) => shown === face).length;
  const number = strip[Math.min(rivals, strip.length - 1)][sum(others())];
  const limit = held(face) + number, spare = limit - bid[0];
  let verdict = "just fits";
  if (spare > 0) verdict = `has ${spare} to spare`;
  if (spare < 0) verdict = `is ${-spare} too many`;
  return { bid, spare, words: `${face}s: ${held(face)} + ${number} = ${limit}, so ${named(bid)} ${verdict}.` };
}

const bidding = (bid, why) => ({ words: `Bid ${named(bid)}`, why, bid });

// Faces are tried from the highest down, and sorting keeps that order in a tie.
function cardMove() {
  const last = latest(state.bids), sixes = lowest(6), left = sum(state.cups);
  if (last && impossible(last)) return { words: "Call bluff", why: `${named(last)} cannot be true.` };
  if (left <= odds.last_dice && others().length > 1 && sixes && sixes[0] <= held(6) + 1) {
    return bidding(sixes, `With ${left} dice left, go to 6s.`);
  }
  const faces = odds.faces.filter(lowest).reverse(), isPlain = (face) => rules().plain.includes(face);
  if (!last) {
    const [best] = faces.filter(isPlain).sort((a, b) => held(b) - held(a));
    return bidding([Math.max(held(best), 1), best], "Open with your best face.");
  }
  const weighed = faces.filter((face) => isPlain(face) || (odds.converts && state.hand.includes(face)));
  const [best] = weighed.map(lowest).filter((bid) => !impossible(bid)).map(weigh).sort((a, b) => b.spare - a.spare);
  if (best && best.spare >= 0) return bidding(best.bid, best.words);
  return { words: "Call bluff", why: best ? `No raise fits. ${best.words}` : "No raise that the card would make can be true." };
}

// You cannot follow your own bid, so some were missed.
const missedBids = () => state.turn === 0 && state.bids.length > 0 && latest(state.bids)[2] === 0;

function makeBid([quantity, face]) {
  const seat = missedBids() ? latest(seats()) : state.turn;
  Object.assign(state, { bids: [...state.bids, [quantity, face, seat]], quantity: 0, face: 0, turn: seatFrom(seat + 1) });
}

// A bid is tapped in two halves, in either order. A second tap takes a half back.
function halfKey(half, value, label, content) {
  const { quantity, face } = { ...state, [half]: value };
  const fits = (raise) => (!face || face === raise.face) && (!quantity || (raise.least <= quantity && quantity <= raise.most));
  const tap = quantity && face ? () => makeBid([quantity, face]) : set({ [half]: state[half] === value ? 0 : value });
  const may = state.turn !== null && (raises().some(fits) || state[half] === value);
  return key(label, content, tap, { may, pressed: state[half] === value });
}

// Undo takes back one tap, but both halves of a bid together.
function remember(before) {
  const whole = (each) => JSON.stringify({ ...each, quantity: 0, face: 0 });
  const hasHalf = (each) => Boolean(each.quantity || each.face);
  if (!hasHalf(before) && JSON.stringify(before) !== JSON.stringify(state)) past = [...past.slice(-99), whole(before)];
  else if (hasHalf(before) && !hasHalf(state) && whole(state) === latest(past)) past.pop();
  else if (hasHalf(state) && whole(before) !== whole(state)) past.push(whole(state));
}

function undo() {
  state = { ...upgrade(JSON.parse(past.pop())), quantity: 0, face: 0 };
}

const undoKey = () => word("Undo", undo, { may: past.length > 0, repeats: true });

function asksPalifico() {
  const opener = state.bids.length ? state.bids[0][2] : state.turn;
  return odds.palifico && state.palifico === null && seats().length > 2 && state.cups[opener] === 1 && oneFace();
}

const cupsLine = () => make("p", { class: "cups" }, `${seats().map((seat) => `${seatName(seat)}: ${state.cups[seat]}`).join(", ")}. In all, ${dice(sum(state.cups))}.`);

function handView() {
  const place = state.fixing === null ? state.hand.length : state.fixing;
  const tap = (face) => () => ((state.hand[place] = face), (state.fixing = null));
  const repeats = state.fixing === null && place + 1 < state.cups[0];
  return {
    lines: state.fixing === null ? ["Tap your dice", `${state.cups[0] - place} to go.`] : ["Tap what that die shows"],
    keys: [
      row("keys", range(1, 6).map((face) => key(`die ${face}`, [die(face)], tap(face), { repeats }))),
      row("keys words", [word("Table", set({ screen: "table" })), word("Round over", set({ screen: "loser" })), undoKey()]),
      cupsLine(),
      handRow(),
    ],
  };
}

const handRow = () => row("hand", [
  "Your dice ",
  ...state.hand.map((face, n) =>
    key(`change die ${n + 1}`, [die(face)], set({ fixing: n }), { pressed: state.fixing === n, spoken: `${face}, change this die` })),
  state.hand.length === state.cups[0] && isSuite() && ` are a suite, which counts ${held(1)} for every face.`,
]);

function question() {
  if (state.quantity || state.face) return [`${state.quantity || "?"}×${state.face || "?"}`, state.face ? "How many?" : "Of which face?"];
  if (state.turn === null) return [state.bids.length ? "Whose turn is it now?" : "Who opens?", "Tap their seat."];
  if (asksPalifico()) return ["Is this round palifico?", "It is, if the opener has just come down to one die."];
  if (missedBids()) return ["Which bid reached you?", "Tap how many, and the face."];
  return state.turn ? [`${seatName(state.turn)} is to bid`, "Tap the bid: how many, and the face."] : null;
}

function roundView() {
  const last = latest(state.bids), asked = question(), move = asked ? null : cardMove(), mine = move && move.bid;
  const exact = last && mayCallExact() ? `, and exact ${chance(last, true)}` : "";
  const chances = [last && `${named(last)} is true ${chance(last)}${exact}.`, mine && `${named(mine)} is true ${chance(mine)}.`];
  const figures = !asksPalifico() && chances.filter(Boolean).join(" ");
  const palifico = (text, on) => word(text, set({ palifico: on }), { may: !on || oneFace(), pressed: asksPalifico() ? false : Boolean(state.palifico) === on });
  const turnKey = (seat) => key(`turn ${seat + 1}`, [seat ? String(seat + 1) : "Me"], set({ turn: seat }), { pressed: state.turn === seat });
  return {
    lines: move ? [move.words, figures, move.why] : [asked[0], figures, asked[1]],
    keys: [
      row("keys words", [
        key("i bid", [mine ? `I bid ${named(mine)}` : "I bid it"], () => makeBid(mine), { may: Boolean(mine), spoken: "" }),
        word("Round over", set({ screen: "loser", quantity: 0, face: 0 })),
        undoKey(),
      ]),
      title("Whose turn is it? Seat 2 plays after you"),
      row("keys", seats().map(turnKey)),
      cupsLine(),
      odds.palifico && row("keys words", [palifico("Palifico", true), palifico("Not palifico", false)]),
      title("A bid: its face and how many"),
      row("keys faces", range(1, 6).map((face) => halfKey("face", face, `bid on ${face}s`, [`${face}s`]))),
      row("keys many", range(1, most(state.cups)).map((n) => halfKey("quantity", n, `quantity ${n}`, [String(n)]))),
      row("keys words", [word("Table", set({ screen: "table" }))]),
      handRow(),
      make("p", { class: "said" }, `Bids: ${state.bids.map((bid) => named(bid) + (bid[2] ? "" : " (you)")).join(", ") || "none yet"}`),
    ],
  };
}

function loserView() {
  const [loser, winners] = odds.sheds, calza = odds.calza !== 0 && mayCallExact(), right = calza && state.calza;
  const tap = (seat) => () => {
    const each = fullCup();
    state.cups = state.cups.map((size, n) => right
      ? (n === seat ? Math.min(size + odds.calza, Math.max(size, each)) : size)
      : Math.max(size - (n === seat ? loser : winners), 0));
    Object.assign(state, newRound(), { each, begun: true, turn: seats().length ? seatFrom(seat) : null });
  };
  return {
    lines: right ? ["Who called the right calza?"] : ["Who lost the round?", calza && "A wrong calza loses, like a wrong call of bluff."],
    keys: [
      row("keys seats", seats().map((seat) => key(`seat ${seat + 1}`, [seatName(seat), " ", make("small", {}, dice(state.cups[seat]))], tap(seat), { spoken: "" }))),
      row("keys words", [calza && toggle("Right calza", "calza"), word("Back", set({ screen: "round", calza: false })), undoKey()]),
    ],
  };
}

function setCups(cups, turn = state.turn) {
  Object.assign(state, { cups, hand: state.hand.slice(0, cups[0]), fixing: null, quantity: 0, face: 0 });
  state.turn = turn === null || !seats().length ? null : seatFrom(turn);
}

function cupRow(size, seat) {
  const sized = (to) => () => setCups(state.cups.map((old, n) => (n === seat ? to : old)));
  const moved = (n) => (n > seat ? n - 1 : n);
  const leave = () => {
    state.bids = state.bids.map(([quantity, face, maker]) => [quantity, face, maker === seat ? -1 : moved(maker)]);
    setCups(state.cups.filter((_, n) => n !== seat), moved(state.turn));
  };
  return row("keys cup", [
    make("span", {}, `${seatName(seat)} `, make("b", {}, dice(size))),
    key(`fewer for ${seat + 1}`, ["−"], sized(size - 1), { may: size > 0, repeats: true }),
    key(`more for ${seat + 1}`, ["+"], sized(size + 1), { may: size < odds.largest_cup, repeats: true }),
    key(`remove ${seat + 1}`, ["Gone"], leave, { may: seat > 0 && state.cups.length > 2 }),
  ]);
}

// The cups at the start are the full cups.
const fullCup = () => (state.begun ? state.each : Math.max(...state.cups, 1));
const newGame = (each) => () => Object.assign(state, newRound(), { each, begun: false, cups: state.cups.map(() => each), turn: null, screen: "table" });

const tableView = () => ({
  lines: ["Set the table", `The dice in each cup. Seat 2 plays after you. A full cup has ${dice(fullCup())}.`],
  keys: [
    row("keys words", [
      word("Done", set({ screen: "round" })),
      word("Add a seat", () => setCups([...state.cups, fullCup()]), { may: state.cups.length < odds.most_players, repeats: true }),
      undoKey(),
    ]),
    ...state.cups.map(cupRow),
    title("Start a new game, with so many dice each"),
    row("keys", range(1, odds.largest_cup).map((n) => key(`${n} dice each`, [String(n)], newGame(n)))),
  ],
});

function endView() {
  const lastWins = odds.sheds[0] > 0;
  const result = state.cups[0] ? (lastWins ? "You won the game" : "You lost the game") : lastWins ? "You are out: you lost" : "You got out: you are safe";
  return { lines: [result], keys: [row("keys words", [word("Table", set({ screen: "table" })), word("New game", newGame(fullCup())), undoKey()])] };
}

// Earlier pages stored no seats with the bids, and the first no turn: its last bid was from the player before you.
function upgrade(kept) {
  if ("begun" in kept) return kept;
  const whole = { ...newRound(), turn: kept.bids.length ? 0 : null, ...kept };
  const ring = range(0, whole.cups.length - 1).filter((seat) => whole.cups[seat]), now = Math.max(ring.indexOf(whole.turn), 0);
  const maker = (n) => ring[(now + (whole.bids.length - n) * (ring.length - 1)) % ring.length];
  const begun = whole.cups.some((size) => size !== whole.cups[0]) || whole.cups[0] !== whole.each;
  return { ...whole, begun, bids: whole.bids.map((bid, n) => [...bid, maker(n)]) };
}

start({
  fresh: () => ({ each: odds.each, begun: false, cups: Array(odds.players).fill(odds.each), ...newRound(), turn: null, screen: "table" }),
  upgrade,
  remember,
  view() {
    if (state.screen === "table") return tableView();
    if (!state.cups[0] || !others().length) return endView();
    if (state.screen === "loser") return loserView();
    return state.fixing !== null || state.hand.length < state.cups[0] ? handView() : roundView();
  },
});
