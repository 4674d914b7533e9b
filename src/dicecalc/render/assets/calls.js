// Meier. The positions, the keys that lead between them and the moves all come from the data.
// A call is made "looked", "blind" or "passed". `how` and `asked` hold half of an entry.
const cleared = () => ({ how: null, asked: 0, looking: null, have: 0, peek: 0 });
const newRound = () => ({ calls: [], turn: null, saw: 0, paid: 0, lot: Math.random(), ...cleared() });
const after = (seat) => (seat === null ? null : (seat + 1) % state.players);

function position(calls = state.calls) {
  if (!calls.length) return odds.positions[""];
  const { call, heard } = latest(calls), back = calls.length - calls.findIndex((each) => each.call === call);
  const maker = ["mine", "next"][(state.players - (back % state.players)) % state.players] || "other";
  return odds.positions[`${heard} ${maker}`] || odds.positions[`${heard} next`];
}
const leadsTo = (call, how, calls) => (odds.keys[position(calls).keys[how]] || {})[call];
const usualHow = () => state.how || (state.peek ? "passed" : "looked");

function say(call, how) {
  const saw = how === "passed" ? state.peek || state.saw : how === "looked" ? state.have : 0;
  const calls = [...state.calls, { call, how, heard: leadsTo(call, how) }];
  Object.assign(state, cleared(), { calls, saw, turn: after(state.turn), lot: Math.random() });
}

function myMove() {
  const { hearing, have, peek } = position(), dice = (call) => odds.calls.indexOf(call);
  if (state.turn !== 0) return null;
  if (state.have || state.peek) return odds.moves[odds.rows[state.have ? have : peek][dice(state.have || state.peek)]];
  const [usual, wary] = hearing[Number(state.last)].map((places) => odds.moves[odds.rows[places][dice(state.saw) + 1]]);
  return byLot(usual, wary);
}

function callKey(call) {
  const move = myMove(), legal = leadsTo(call, usualHow());
  let tap = set({ asked: call });
  if (state.looking) tap = set({ ...cleared(), [state.looking]: call });
  else if (legal && !(move && move.call && move.call !== call && !state.how)) {
    tap = () => say(call, move && move.call === call && !state.how ? move.how : usualHow());
  }
  const content = [String(call), row("dice", [die(Math.floor(call / 10)), die(call % 10)])];
  const element = key(String(call), content, tap, { may: Boolean(state.looking || legal || !state.how) });
  element.classList.toggle("unlikely", !state.looking && !legal);
  return element;
}

// A call that was tapped may be meant in two ways, so the page asks.
function askedView() {
  const call = state.asked, move = myMove(), back = word("Back", set({ asked: 0 }));
  if (!leadsTo(call, usualHow())) {
    const opens = () => (Object.assign(state, newRound()), say(call, "looked"));
    return {
      lines: ["Is this a new round?", `${call} cannot follow ${latest(state.calls).call} here.`],
      keys: [row("keys words", [key("yes", [`Yes, it opened with ${call}`], opens), back])],
    };
  }
  const mine = { call: move.call, heard: leadsTo(move.call, move.how) }, follows = leadsTo(call, "looked", [...state.calls, mine]);
  const both = () => (say(move.call, move.how), say(call, "looked"));
  const next = key("the next player", [`The next player, after my ${move.call}`], both, { may: Boolean(follows) });
  return { lines: [`Who said ${call}?`], keys: [row("keys words", [word("I did", () => say(call, usualHow())), next, back])] };
}

function question() {
  const last = latest(state.calls);
  if (state.looking) return [state.looking === "have" ? "Tap your throw" : "Tap the dice that you see"];
  if (state.how) return [state.how === "blind" ? "Which call was blind?" : "Passed on as which call?", "Tap it."];
  if (state.turn === null) return [last ? "Whose turn is it now?" : "Who opens?", "Tap their seat."];
  return state.turn ? [`${seatName(state.turn)} is to play`, "Tap their call. If the cup is lifted, tap New round."] : null;
}

function view() {
  if (state.asked) return askedView();
  const asked = question(), move = asked ? null : myMove(), { keys, peek, pays } = position(), last = latest(state.calls);
  const earlier = state.calls.slice(0, -1), amended = state.how && last && last.how !== state.how && leadsTo(last.call, state.how, earlier);
  const amend = () => Object.assign(state, cleared(), { calls: [...earlier, { ...last, how: state.how, heard: amended }], saw: 0 });
  const pay = () => Object.assign(state, state.paid + 2 < state.players ? { paid: state.paid + 1, turn: after(state.turn) } : newRound());
  const howKey = (text, how, may) => odds.hows.includes(how) && word(text, set({ how: state.how === how ? null : how, looking: null }), { may, pressed: state.how === how });
  const lookKey = (text, looking, may) =>
    word(text, set({ ...cleared(), looking: state.looking === looking ? null : looking, turn: 0 }), { may: may && !state.turn, pressed: state.looking === looking });
  const said = state.calls.slice(-4).map(({ call, how }) => (how === "looked" ? call : `${call} ${how}`));
  const dice = state.have || state.peek;
  return {
    move,
    lines: asked || [],
    keys: [
      make("p", { class: "said" }, `Calls: ${state.calls.length > 4 ? "… " : ""}${said.join(", ") || "none yet"}${dice ? `. You see ${dice}` : ""}`),
      row("keys words", [
        amended ? key("the last call", [`The last one, ${last.call}`], amend)
          : key("i did", [move && move.call ? `I said ${move.call}` : "I said it"], () => say(move.call, move.how), { may: Boolean(move && move.call) }),
        word("New round", () => Object.assign(state, newRound())),
        undoKey(),
      ]),
      row("keys words", [
        lookKey("My throw", "have", "looked" in keys),
        odds.hows.includes("passed") && lookKey("Peek", "peek", peek !== null),
        howKey("Pass", "passed", "passed" in keys && !state.have),
        howKey("Blind", "blind", true),
        odds.spree && word("Pays", pay, { may: pays }),
      ]),
      row("keys calls", odds.calls.map(callKey)),
      ...turnKeys(range(0, state.players - 1)),
      row("keys words", [odds.last_life && toggle("My last life", "last"), toggle("Friends read me", "read")]),
      title("Players still in"),
      row("keys", range(2, odds.most_players).map((players) => key(`${players} players`, [String(players)],
        set({ players, turn: state.turn < players ? state.turn : null }), { pressed: state.players === players }))),
    ],
  };
}

// A game that was stored without a turn had ranks for calls, the last from the player before you.
function upgrade(kept) {
  if ("turn" in kept) return kept;
  state = { ...game.fresh(), players: kept.players };
  kept.calls.forEach((rank, n) => {
    const call = odds.calls[rank], how = kept.blind && n + 1 === kept.calls.length ? "blind" : "looked";
    state.calls.push({ call, how, heard: leadsTo(call, how) || (how === "blind" ? `${call} blind` : String(call)) });
  });
  const mine = kept.calls.length || kept.rolling || kept.have >= 0;
  return { ...state, turn: mine ? 0 : null, looking: kept.rolling ? "have" : null, have: odds.calls[kept.have] || 0 };
}

start({
  fresh: () => ({ players: odds.players, last: false, read: false, ...newRound() }),
  upgrade,
  setTurn: (turn) => Object.assign(state, cleared(), { turn }),
  view,
});
