"""Writes the files in this folder with the Python NeuralMind.

Run it in an empty /tmp/shop, with this folder as its argument: with release 4.22.1
for all but v0.db. For that, put on PYTHONPATH a package "neuralmind" that holds
only the synapses.py of release 0.21.0, which had no namespaces.
"""

import shutil
import sqlite3
import sys
import time
from pathlib import Path

from neuralmind.synapses import SynapseStore

OUT = Path(sys.argv[1])
DATABASE = Path(".neuralmind/synapses.db")
DAY = 86400


def work(store: SynapseStore) -> None:
    for _ in range(6):
        store.reinforce(["shop_cart_py__total_fn", "shop_tax_py"])
        store.record_sequence(["/tmp/shop/shop/cart.py", "/tmp/shop/shop/tax.py"])
    store.record_sequence(["/tmp/shop/shop/cart.py", "/tmp/elsewhere/notes.txt"])
    store.reinforce(["shop_gone_py", "shop_tax_py"])


def write_old() -> None:
    work(SynapseStore(DATABASE))
    shutil.copy(DATABASE, OUT / "v0.db")


def write_current() -> None:
    from neuralmind import team_memory

    store = SynapseStore(DATABASE)
    work(store)
    store.reinforce(["query:password", "shop_accounts_py"])
    team_memory.publish_team_memory(".", store)
    team_memory.retract_team_edge(".", store, "readme_md", "shop_tax_py")
    shutil.copy(team_memory.TEAM_BUNDLE_FILENAME, OUT / "team.json")
    store.delete_meta("team_bundle_imported_hash")
    team_memory.maybe_import_team_memory(".", store)  # queues them for review
    store.reinforce(["shop_cart_py", "shop_network_py"], namespace="structural")
    store.reinforce(["shop_accounts_py", "shop_tax_py"], now=time.time() - 30 * DAY, namespace="aged")
    store.decay()
    reader = sqlite3.connect(DATABASE)  # while it is open, new rows stay in the log
    reader.execute("SELECT * FROM meta").fetchall()
    store.reinforce(["shop_accounts_py", "shop_network_py"], namespace="branch:login")
    shutil.copy(DATABASE, OUT / "synapses.db")
    shutil.copy(f"{DATABASE}-wal", OUT / "synapses.db-wal")


if hasattr(SynapseStore, "clear_namespace"):
    write_current()
else:
    write_old()
