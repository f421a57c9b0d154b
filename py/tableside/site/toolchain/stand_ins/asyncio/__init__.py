"""asyncio without its own loops, sockets, threads and subprocesses. Pyodide brings the loop."""

import _thread
import sys
from types import SimpleNamespace

# The modules below import these for a few constants, and for what only other threads would use.
_FUTURES = SimpleNamespace(
    FIRST_COMPLETED="FIRST_COMPLETED",
    FIRST_EXCEPTION="FIRST_EXCEPTION",
    ALL_COMPLETED="ALL_COMPLETED",
    Future=(),
    CancelledError=None,
    InvalidStateError=None,
)
_CONSTANTS = {
    "concurrent": SimpleNamespace(futures=_FUTURES),
    "concurrent.futures": _FUTURES,
    "logging": SimpleNamespace(DEBUG=10, getLogger=str),
    "signal": SimpleNamespace(),
    "socket": SimpleNamespace(AF_UNSPEC=0, AI_PASSIVE=1),
    "subprocess": SimpleNamespace(PIPE=-1),
    "threading": SimpleNamespace(local=_thread._local, Lock=_thread.allocate_lock),
}
sys.modules.update(_CONSTANTS)

from .coroutines import *
from .events import *
from .exceptions import *
from .futures import *
from .locks import *
from .runners import *
from .tasks import *
from .timeouts import *

if sys.version_info >= (3, 14):
    from .events import _BaseDefaultEventLoopPolicy as DefaultEventLoopPolicy
else:
    from .events import BaseDefaultEventLoopPolicy as DefaultEventLoopPolicy

for _name in _CONSTANTS:
    del sys.modules[_name]
