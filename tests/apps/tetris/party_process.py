"""A guest in a process of its own: `python -m tests.apps.tetris.party_process ADDRESS CODE`.

It runs a tick for each line that it reads, and answers with the winner, if there is one yet.
"""

import sys

from tests.apps.tetris.network_ui_helpers import request_join
from tests.apps.tetris.ui_helpers import TICK, boot, labels, value

if __name__ == "__main__":
    with boot("Party", link=True) as pda:
        request_join(pda, *sys.argv[1:])
        for _line in sys.stdin:
            pda.wait(TICK)
            print(value(pda, "Winner") if "Winner" in labels(pda) else "", flush=True)
