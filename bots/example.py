"""An external bot for the Innkeeper: it makes a green bed when it can, and otherwise guesses.

innsight tournament --bot random --bot 'external:command=python3 bots/example.py'
"""

import json
import random
import sys

rng = random.Random()
seat = 0
shares: list[float] = []

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        # message["rules"] has this game's prices and all its other numbers.
        rng.seed(message["seed"])
        seat = message["seat"]
        print(json.dumps({"protocol": 2}), flush=True)
    elif message["type"] == "choose":
        beds = [move for move in message["moves"] if move.startswith("bed green")]
        print(json.dumps({"move": rng.choice(beds or message["moves"])}), flush=True)
    elif message["type"] == "end":
        shares.append(message["wins"][seat])

# The run is over. A bot that learns would save here. verbose=true shows this line.
print(f"won {sum(shares):g} of {len(shares)} games", file=sys.stderr)
