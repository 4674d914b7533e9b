"""Keeps figures in src/dicecalc/kept/, each with how it was made and a short match to replay.

The match is among the players that the figures rest on, under the same rules. Its result depends on
every move and on how often each was to be made, so it changes when any of them does.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from dicecalc import kept
from dicecalc.arena.play import Contest, choose
from dicecalc.meier import rules as meier
from dicecalc.meier.play.contest import MeierContest
from dicecalc.snyd import rules as snyd
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.policy.net import trained
from dicecalc.snyd.play.policy.table import table_of

from tools.hunter import hunter_loses
from tools.rivals import MEIER_PLAYERS, SNYD_PLAYERS
from tools.selfplay import Advised

HUNTER = "hunter"
_DECIMALS = 5  # that are kept of each figure
_ROUNDING = 1e-3  # by which a replay's sum of shares may differ


class Game(NamedTuple):
    contest: Callable[..., Contest]
    rulebook: Any
    players: Mapping[str, Any]


GAMES = {
    "snyd": Game(SnydContest, snyd.RULEBOOK, SNYD_PLAYERS),
    "meier": Game(MeierContest, meier.RULEBOOK, MEIER_PLAYERS),
}


class Replay(NamedTuple):
    game: str
    rules: Mapping[str, Any]
    start: Sequence[int]
    players: Sequence[str]  # they take the seats in turn, one further on in each round or game
    rounds: int  # or games
    whole_games: bool = False

    @classmethod
    def of(cls, match: Mapping[str, Any]) -> "Replay":
        """From a kept match, which also holds its result."""
        return cls(**{key: match[key] for key in cls._fields if key in match})

    def contest(self) -> Contest:
        game = GAMES[self.game]
        contest = game.contest(game.rulebook.resolve(self.rules), self.start)
        if isinstance(contest, MeierContest):
            return contest._replace(whole_game=self.whole_games)
        return contest

    def result(self) -> dict[str, Any]:
        """Who lost, a checksum of the moves, and the sum of how often each was to be made."""
        if self.players == [HUNTER]:
            return {"lost": [], "moves": "", "shares": self._hunter_loses()}
        players = GAMES[self.game].players
        contest = self.contest()
        dice = Random(1)
        lost = [0] * len(self.start)
        moves = []
        shares = 0.0
        for trial in range(self.rounds):
            round = contest.deal(self.start, 0, dice)
            while True:
                while not round.is_over:
                    name = self.players[(trial + round.turn) % len(self.players)]
                    mix = players[name](contest.view(round))
                    move = choose(mix, dice)
                    moves.append(move)
                    shares += mix[move] / sum(mix.values())
                    round = contest.play(round, move, dice)
                for seat in contest.losers(round):
                    lost[seat] += 1
                if not self.whole_games or sum(map(bool, contest.left_after(round))) < 2:
                    break
                round = contest.deal(contest.left_after(round), round.next_opener, dice)
        checksum = crc32(" ".join(map(str, moves)).encode())
        return {"lost": lost, "moves": f"{checksum:08x}", "shares": shares}

    def _hunter_loses(self) -> float:
        """After a short lesson, with the very code that learns at length."""
        table = table_of(snyd.RULEBOOK.resolve(self.rules), tuple(self.start))
        return hunter_loses(table, Advised(trained()), seed=1, rounds=self.rounds).estimate


class Recipe(NamedTuple):
    make: Callable[[int, int], Any]  # from the seed and the size
    seed: int
    size: int  # rounds or games to a cell
    replays: Sequence[Replay]


def entries(store: str) -> dict[str, Any]:
    path = kept.FOLDER / f"{store}.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


def fits(entry: Mapping[str, Any], recipe: Recipe) -> bool:
    """Whether it was made by this recipe, and not by an older one of the same name."""
    made = [list(Replay.of(match)) for match in entry["replays"]]
    same = (entry["made"]["seed"], entry["made"]["size"]) == (recipe.seed, recipe.size)
    return same and made == json.loads(json.dumps(recipe.replays))


def is_current(entry: Mapping[str, Any]) -> bool:
    """Whether its matches still go as they did when it was made."""
    for match in entry["replays"]:
        found = Replay.of(match).result()
        same = all(found[key] == match[key] for key in ("lost", "moves"))
        if not same or abs(found["shares"] - match["shares"]) > _ROUNDING:
            return False
    return True


def keep(store: str, name: str, tool: str, recipe: Recipe, figures: Any) -> None:
    made = {"tool": tool, "seed": recipe.seed, "size": recipe.size}
    replays = [match._asdict() | match.result() for match in recipe.replays]
    entry = json.dumps({"figures": figures, "made": made, "replays": replays})
    rounded = json.loads(entry, parse_float=lambda text: round(float(text), _DECIMALS))
    _save(store, entries(store) | {name: rounded})


def forget_all_but(store: str, names: Iterable[str]) -> None:
    """Leaves these entries, in this order."""
    known = entries(store)
    _save(store, {name: known[name] for name in names if name in known})


def _save(store: str, every: Mapping[str, Any]) -> None:
    lines = [f'"{name}": {json.dumps(entry)}' for name, entry in every.items()]
    (kept.FOLDER / f"{store}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    kept.entries.cache_clear()
