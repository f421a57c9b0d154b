// The page before Python: the right pre-rendered form, and placeholders where values are to come.

const root = document.documentElement;
const LAST_GAME = "tableside:game";

export function lastGame() {
  try {
    return localStorage.getItem(LAST_GAME);
  } catch {
    return null;
  }
}

export function rememberGame(game) {
  try {
    localStorage.setItem(LAST_GAME, game);
  } catch {
    // Python checks for itself that an early Roll uses no unseen numbers.
  }
}

export function showForms() {
  const forms = new Map();
  for (const template of document.querySelectorAll("template[data-screen]")) {
    forms.set(template.dataset.screen, template.content.firstElementChild);
  }
  const [firstGame] = forms.keys();

  function show() {
    if ("ready" in root.dataset) return;
    const [, name, keys] = location.hash.match(/^#?(\w*)(.*)/s);
    const wanted = name || lastGame() || firstGame;
    root.dataset.screen = forms.has(wanted) ? wanted : "other";
    root.toggleAttribute("data-masked", Boolean(keys || lastGame()));
    const [shown, form] = [document.getElementById("app"), forms.get(root.dataset.screen)];
    if (shown !== form) shown.replaceWith(form);
  }
  addEventListener("hashchange", show);
  show();
}

export function showProgress(share) {
  document.getElementById("progress").value = share;
}

export function showFailure(message) {
  const retry = Object.assign(document.createElement("button"), {
    id: "retry",
    textContent: "Try again",
    onclick: () => location.reload(),
  });
  root.dataset.failed = "";
  delete root.dataset.rolling;
  const alert = document.getElementById("alert");
  alert.textContent = message;
  alert.after(retry);
}
