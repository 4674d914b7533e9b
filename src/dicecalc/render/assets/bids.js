// Snyd. Odds and legal raises are picked out of the data; only the card's sums are done here.
const newRound = () => ({
  hand: [], fixing: null, bids: [], quantity: 0, face: 0, palifico: null, calza: false, screen: "round", lot: Math.random(),
});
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
  return rules().raises[last ? last.join("x") : ""]
    .filter(([, least]) => least <= highest && !(last && last[0] > highest))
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

function limit(face) {
  const unseen = sum(others()), share = Math.ceil(unseen / rules().one_in[face - 1]);
  const backers = state.bids.slice(-others().length).filter((bid) => bid[1] === face).length;
  const whole = held(face) + share + backers, most = Math.min(whole, held(face) + unseen);
  const words = `Limit on ${face}s: ${share} + ${held(face)} of yours${backers ? ` + ${backers} who bid them` : ""} = ${whole}`;
  return { face, backers, most, words: `${words}${most < whole ? `, but count on no more than ${most}` : ""}.` };
}

function card(disguised) {
  const last = latest(state.bids), lowest = (face) => raises().find((raise) => raise.face === face);
  if (last && last[0] > held(last[1]) + most(others())) return { words: "Call bluff", why: `${named(last)} cannot be true.` };
  const rest = rules().plain.filter((face) => lowest(face) && !(last && face === last[1])).sort((a, b) => held(a) - held(b));
  const weighed = odds.faces.filter((face) => face === latest(rest) || (last && face === last[1]));
  const limits = weighed.reverse().map(limit).sort((a, b) => b.most - a.most);
  if (disguised && rest.length > 1) limits.unshift(limit(rest[0]));
  for (const { face, most, words } of limits) {
    const bid = [last ? lowest(face) && lowest(face).least : Math.max(most - odds.opens_under, 1), face];
    if (bid[0] && bid[0] <= most) return { words: `Bid ${named(bid)}`, why: words, bid };
  }
  const unseen = sum(others());
  const calza = odds.calza && mayCallExact() && last[0] - held(last[1]) === unseen && limit(last[1]).backers === unseen;
  return { words: calza ? "Call calza" : "Call bluff", why: limits.map(({ words }) => words).join(" ") };
}

function makeBid(bid) {
  const turn = state.turn === null ? null : seatFrom(state.turn + 1);
  Object.assign(state, { bids: [...state.bids, bid], quantity: 0, face: 0, turn, lot: Math.random() });
}

// A bid is tapped in two halves, in either order. A second tap takes a half back.
function halfKey(half, value, label, content) {
  const { quantity, face } = { ...state, [half]: value };
  const fits = (raise) => (!face || face === raise.face) && (!quantity || (raise.least <= quantity && quantity <= raise.most));
  const tap = quantity && face ? () => makeBid([quantity, face]) : set({ [half]: state[half] === value ? 0 : value });
  return key(label, content, tap, { may: raises().some(fits) || state[half] === value, pressed: state[half] === value });
}

function asksPalifico() {
  const ring = seats(), opener = ring[(ring.indexOf(state.turn) + state.bids.length * (ring.length - 1)) % ring.length];
  return odds.palifico && state.palifico === null && state.turn !== null && ring.length > 2 && state.cups[opener] === 1 && oneFace();
}

function handView() {
  const place = state.fixing === null ? state.hand.length : state.fixing;
  const tap = (face) => () => ((state.hand[place] = face), (state.fixing = null));
  const repeats = state.fixing === null && place + 1 < state.cups[0];
  return {
    lines: state.fixing === null ? ["Tap your dice", `${state.cups[0] - place} to go.`] : ["Tap what that die shows"],
    keys: [
      handRow(),
      row("keys", range(1, 6).map((face) => key(`die ${face}`, [die(face)], tap(face), { repeats }))),
      row("keys words", [undoKey(), word("Table", set({ screen: "table" })), word("Round over", set({ screen: "loser" }))]),
    ],
  };
}

const handRow = () => row("hand", ["Your dice ", ...state.hand.map((face, n) =>
  key(`change die ${n + 1}`, [die(face)], set({ fixing: n }), { pressed: state.fixing === n }))]);

function question() {
  if (state.quantity || state.face) return [`${state.quantity || "?"}×${state.face || "?"}`, state.face ? "How many?" : "Of which face?"];
  if (state.turn === null) return [state.bids.length ? "Whose turn is it now?" : "Who opens?", "Tap their seat."];
  if (asksPalifico()) return ["Is this round palifico?", "It is, if the opener has just come down to one die."];
  return state.turn ? [`${seatName(state.turn)} is to bid`, "Tap the bid: how many, and the face."] : null;
}

function roundView() {
  const last = latest(state.bids), asked = question(), move = asked ? null : byLot(card(false), card(true));
  const exact = last && mayCallExact() ? `, and exact ${chance(last, true)}` : "";
  const chances = [last && `${named(last)} is true ${chance(last)}${exact}.`, move && move.bid && `${named(move.bid)} is true ${chance(move.bid)}.`];
  const palifico = (text, on) => word(text, set({ palifico: on }), { may: !on || oneFace(), pressed: asksPalifico() ? false : Boolean(state.palifico) === on });
  return {
    move,
    lines: [...(asked || []), chances.filter(Boolean).join(" ")],
    keys: [
      make("p", { class: "said" }, `Bids: ${state.bids.length > 4 ? "… " : ""}${state.bids.slice(-4).map(named).join(", ") || "none yet"}`),
      row("keys words", [
        key("i did", [move && move.bid ? `I bid ${named(move.bid)}` : "I bid it"], () => makeBid(move.bid), { may: Boolean(move && move.bid) }),
        word("Round over", set({ screen: "loser" })),
        undoKey(),
      ]),
      ...turnKeys(seats()),
      odds.palifico && row("keys words", [palifico("Palifico", true), palifico("Not palifico", false)]),
      title("A bid: its face and how many"),
      row("keys faces", range(1, 6).map((face) => halfKey("face", face, `bid on ${face}s`, [`${face}s`]))),
      row("keys many", range(1, most(state.cups)).map((n) => halfKey("quantity", n, `quantity ${n}`, [String(n)]))),
      handRow(),
      row("keys words", [word("Table", set({ screen: "table" })), toggle("Friends read me", "read")]),
    ],
  };
}

function loserView() {
  const [loser, winners] = odds.sheds, calza = odds.calza !== 0 && mayCallExact(), right = calza && state.calza;
  const tap = (seat) => () => {
    state.cups = state.cups.map((size, n) => right
      ? (n === seat ? Math.min(size + odds.calza, Math.max(size, state.each)) : size)
      : Math.max(size - (n === seat ? loser : winners), 0));
    Object.assign(state, newRound(), { turn: seats().length ? seatFrom(seat) : null });
  };
  return {
    lines: right ? ["Who called the right calza?"] : ["Who lost the round?", calza && "A wrong calza loses, like a wrong call of bluff."],
    keys: [
      row("keys seats", seats().map((seat) => key(`seat ${seat + 1}`, [seatName(seat), make("small", {}, `${state.cups[seat]} left`)], tap(seat)))),
      row("keys words", [calza && toggle("Right calza", "calza"), word("Back", set({ screen: "round", calza: false }))]),
    ],
  };
}

function setCups(cups, turn = state.turn) {
  Object.assign(state, { cups, hand: state.hand.slice(0, cups[0]), fixing: null, quantity: 0, face: 0 });
  state.turn = turn === null || !seats().length ? null : seatFrom(turn);
}

function cupRow(size, seat) {
  const sized = (to) => () => setCups(state.cups.map((old, n) => (n === seat ? to : old)));
  const leave = () => setCups(state.cups.filter((_, n) => n !== seat), state.turn > seat ? state.turn - 1 : state.turn);
  return row("keys cup", [
    make("span", {}, `${seatName(seat)} `, make("b", {}, size === 1 ? "1 die" : `${size} dice`)),
    key(`fewer for ${seat + 1}`, ["−"], sized(size - 1), { may: size > 0, repeats: true }),
    key(`more for ${seat + 1}`, ["+"], sized(size + 1), { may: size < odds.largest_cup, repeats: true }),
    key(`remove ${seat + 1}`, ["Gone"], leave, { may: seat > 0 && state.cups.length > 2 }),
  ]);
}

const newGame = (each) => () => Object.assign(state, newRound(), { each, cups: state.cups.map(() => each), turn: null, screen: "table" });
const tableView = () => ({
  lines: ["Set the table", "The dice in each cup. Seat 2 plays after you."],
  keys: [
    row("keys words", [
      word("Done", set({ screen: "round" })),
      word("Add a seat", () => setCups([...state.cups, state.each]), { may: state.cups.length < odds.most_players, repeats: true }),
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
  return { lines: [result], keys: [row("keys words", [undoKey(), word("Table", set({ screen: "table" })), word("New game", newGame(state.each))])] };
}

start({
  fresh: () => ({ each: odds.each, cups: Array(odds.players).fill(odds.each), ...newRound(), turn: null, read: false, screen: "table" }),
  // A game that was stored without a turn had its last bid from the player before you.
  upgrade: (kept) => ({ ...newRound(), turn: kept.bids.length ? 0 : null, read: false, ...kept }),
  setTurn: (turn) => (state.turn = turn),
  view() {
    if (state.screen === "table") return tableView();
    if (!state.cups[0] || !others().length) return endView();
    if (state.screen === "loser") return loserView();
    return state.fixing !== null || state.hand.length < state.cups[0] ? handView() : roundView();
  },
});
