"""asyncio without its own loops, sockets and subprocesses. Pyodide brings the loop."""

import sys
from types import SimpleNamespace

# The modules below import these for a few constants, and for a logger that only threads would use.
_CONSTANTS = {
    "socket": SimpleNamespace(AF_UNSPEC=0, AI_PASSIVE=1),
    "subprocess": SimpleNamespace(PIPE=-1),
    "logging": SimpleNamespace(DEBUG=10, getLogger=str),
}
sys.modules.update(_CONSTANTS)

from .coroutines import *
from .events import *
from .events import BaseDefaultEventLoopPolicy as DefaultEventLoopPolicy
from .exceptions import *
from .futures import *
from .locks import *
from .runners import *
from .tasks import *
from .timeouts import *

for _name in _CONSTANTS:
    del sys.modules[_name]
