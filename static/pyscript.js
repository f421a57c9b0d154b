import { hooks } from "@pyscript/core";

// PyScript prepares this hook with eval, which the security policy forbids. No worker needs it.
hooks.worker.onBeforeRunAsync.clear();
