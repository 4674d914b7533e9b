// Meier. Every answer is picked out of the data.
const sizes = sorted(Object.keys(odds.hearing).map(Number));
const heard = (back) => state.calls[state.calls.length - back] ?? -1;
const newRound = () => ({ calls: [], blind: false, rolling: false, have: -1 });

function lines() {
  const last = heard(1);
  if (state.have >= 0) return odds.texts[odds.saying[state.players][last + 1][state.have]];
  if (state.rolling) return ["Tap your throw"];
  if (last < 0) return ["Tap each call as it is made", "Or to open, tap My throw."];
  return odds.texts[odds.hearing[state.players][heard(2) + 1][last][Number(state.blind)]];
}

function callKey(call, rank) {
  const dice = row("dice", [die(Math.floor(call / 10)), die(call % 10)]);
  const tap = () => Object.assign(state, state.rolling
    ? { have: rank, rolling: false }
    : { calls: [...state.calls, rank], blind: false, have: -1 });
  return key(call, [String(call), dice], tap, {
    may: () => state.rolling || rank >= odds.least[heard(1) + 1],
    pressed: () => rank === (state.have >= 0 ? state.have : heard(1)),
  });
}

start(() => ({ players: sizes.at(-1), ...newRound() }), lines, [
  live(make("p", { class: "said" }), (said) => {
    const calls = state.calls.map((rank) => odds.calls[rank]).slice(-4).join(", ");
    said.textContent = `Calls: ${calls || "none yet"}${state.blind ? " blind" : ""}`;
  }),
  row("keys calls", odds.calls.map(callKey)),
  row("keys words", [
    ...(odds.may_be_blind
      ? [key("blind", ["Blind"], () => Object.assign(state, { blind: !state.blind, have: -1 }), {
          may: () => state.calls.length,
          pressed: () => state.blind,
        })]
      : []),
    key("my throw", ["My throw"], () => Object.assign(state, { rolling: !state.rolling, have: -1 }), {
      may: () => odds.least[heard(1) + 1] < odds.calls.length,
      pressed: () => state.rolling,
    }),
    key("new round", ["New round"], () => Object.assign(state, newRound())),
    undoKey(),
  ]),
  title("Players still in"),
  row("keys", sizes.map((n) => key(`${n} players`, [String(n)], () => (state.players = n), { pressed: () => state.players === n }))),
]);
