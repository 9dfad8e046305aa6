"""How often each bot beats players with habits: python -m benchmarks.bot"""

import random

from shadowbox.game.bots.bot import Bot
from shadowbox.game.events import GameOver, Reveal
from shadowbox.game.rules import Direction, FirstPointer, Level, Phase, Timing
from tests.support.matches import Referee


def favourite(rng):
    """One direction half the time."""
    liked = rng.choice(list(Direction))
    return lambda free, role: rng.choices(free, [3 if d is liked else 1 for d in free])[0]


def cycle(rng, each_role=False):
    order, at = rng.sample(list(Direction), 4), {}

    def move(free, role):
        role = role if each_role else None
        upcoming = ((at.get(role, 0) + step) % 4 for step in range(1, 5))
        at[role] = next(index for index in upcoming if order[index] in free)
        return order[at[role]]

    return move


def never_repeats(rng, each_role=False):
    last = {}

    def move(free, role):
        role = role if each_role else None
        last[role] = rng.choice([d for d in free if d is not last.get(role)])
        return last[role]

    return move


HABITS = {
    "favourite": favourite,
    "cycle": cycle,
    "cycle in each role": lambda rng: cycle(rng, each_role=True),
    "never repeats": never_repeats,
    "never repeats in a role": lambda rng: never_repeats(rng, each_role=True),
    "random": lambda rng: lambda free, role: rng.choice(free),
}


def share_won(level: Level, habit: str, matches: int) -> float:
    """Of all games in first-to-2 Classic matches. The bot starts each match knowing nothing."""
    winners = []
    for seed in range(matches):
        game = Referee(Timing().without_pauses(), seed=seed, first_pointer=FirstPointer.RANDOM)
        bot, player = Bot(level, seed), HABITS[habit](random.Random(seed))
        while (view := game.view).phase is not Phase.OVER:
            if view.phase is Phase.BETWEEN:
                game.both_ready()
                continue
            game.pick(bot.move(view, 1) if view.pointer == 1 else player(view.free, "pick"))
            look = bot.move(game.view, 1) if view.looker == 1 else player(view.free, "look")
            for event in game.look(look):
                if isinstance(event, Reveal):
                    bot.observe(event, 1)
                elif isinstance(event, GameOver):
                    winners.append(event.winner)
    return sum(winners) / len(winners)


if __name__ == "__main__":
    print(f"{'games won against':24}", *(f"{level:>10}" for level in Level))
    for name in HABITS:
        print(
            f"{name:24}", *(f"{share_won(level, name, 400):10.1%}" for level in Level), flush=True
        )
