// Meier. It is a look-up: all that shows follows from the keys that are selected. 0 is no call, or no dice.
import { die, key, latest, make, odds, range, row, set, start, state, title } from "./lookup.js";

const found = () => odds.views[`${Math.min(state.players, 4)} ${state.call}`];
const pips = (call) => [
  String(call),
  make("span", { class: "dice", "aria-hidden": true }, die(Math.floor(call / 10)), die(call % 10)),
];

function way([when, move, rest]) {
  const bold = make("b", move === odds.stamp ? { class: "stamp" } : {}, move);
  return row("way", [make("span", {}, when), make("span", {}, bold, rest)]);
}

function view() {
  const { heard, dice } = found();
  const seen = dice[state.dice];
  const [firstLine, places] = seen || heard;
  const callKey = (call) =>
    key(`call ${call}`, call ? pips(call) : ["I open"], set({ call, dice: 0 }), {
      asks: true,
      pressed: state.call === call,
      spoken: call ? `call ${call}` : "",
    });
  const diceKey = (call) =>
    key(`dice ${call}`, pips(call), set({ dice: state.dice === call ? 0 : call }), {
      asks: true,
      may: call in dice,
      pressed: Boolean(seen) && state.dice === call,
    });
  return {
    lines: [firstLine, ...places.map((place) => way(odds.rows[place]))],
    keys: [
      title("The call that reached you"),
      row("keys calls", [...odds.calls, 0].map(callKey)),
      title(odds.dice_row),
      row("keys calls own", odds.calls.map(diceKey)),
      title("Players still in"),
      row(
        "keys calls",
        range(2, odds.most_players).map((players) =>
          key(`${players} players`, [String(players)], set({ players, dice: 0 }), {
            pressed: state.players === players,
          }),
        ),
      ),
    ],
  };
}

// Earlier pages stored a whole round: the first as ranks, and the second as calls with their marks.
function upgrade(kept) {
  if (!kept.calls) return kept;
  const last = latest(kept.calls);
  return {
    players: kept.players,
    call: last === undefined ? 0 : last.call || odds.calls[last],
    dice: 0,
  };
}

start({ fresh: () => ({ players: odds.players, call: 0, dice: 0 }), upgrade, view });
