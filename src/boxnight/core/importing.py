"""Held by a table while it imports its slow modules, which it does late and in any thread.

Python locks each module while importing it. A thread that asks for a package's module takes that
lock and then the package's; one that asks for the package takes them the other way round. Python
ends the deadlock with an exception in one of them.
"""

import threading

IMPORTING = threading.Lock()
