"""An external bot for the Innkeeper: it makes a green bed when it can, and otherwise guesses.

innsight tournament --bot random --bot 'external:command=python3 bots/example.py'
"""

import json
import random
import sys

rng = random.Random()
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        rng.seed(message["seed"])
        print(json.dumps({"protocol": 1}), flush=True)
    else:
        beds = [move for move in message["moves"] if move.startswith("bed green")]
        print(json.dumps({"move": rng.choice(beds or message["moves"])}), flush=True)
