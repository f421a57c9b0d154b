// Turns taps and edits into messages for Python, and keeps them until Python is there.

const DOUBLE_TAP_MS = 300;
const root = document.documentElement;

/** What the player did before Python arrived: [screen, control, value] for each. */
export const early = [];
let deliver = (control, value) => early.push([root.dataset.screen, control, value]);
let lastTap = {};
let typing = null;

export const listen = (python) => void (deliver = python);
export const isTyping = () => typing === document.activeElement;

function step(input, by) {
  const low = Number(input.getAttribute("aria-valuemin"));
  const high = Number(input.getAttribute("aria-valuemax"));
  const { start } = input.dataset;
  const now = parseInt(input.value, 10);
  const next = Number.isNaN(now) ? Number(start ?? by) : now + by;
  const unit = /d6$/i.test(input.value) ? "d6" : "";
  // Only a number that may be empty has a start, and stepping off its low end empties it.
  input.value = start && next < low ? "" : Math.min(Math.max(next, low), high) + unit;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

function tap(button, time) {
  const doubled = button === lastTap.button && time - lastTap.time < DOUBLE_TAP_MS;
  if (doubled && "once" in button.dataset) return;
  lastTap = { button, time };
  if (!("ready" in root.dataset)) {
    // Until then, only Roll and More mean anything.
    if (button.id === "roll") root.dataset.rolling = "";
    else if (button.matches(".more")) {
      button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") !== "true");
    } else return;
  }
  deliver(button.dataset.do, undefined);
}

addEventListener("click", ({ target, timeStamp }) => {
  // Tapping the skill that is chosen already reports no change, but should refill its numbers.
  if (target.matches("[type=radio][checked]")) deliver(target.dataset.do, target.value);
  const button = target.closest("button, a");
  if (!button) return;
  // Safari leaves the focus in a field when a button is tapped, so its change is never reported.
  if (isTyping()) typing.blur();
  if (button.dataset.step) step(button.parentNode.querySelector("input"), Number(button.dataset.step));
  else if (button.dataset.do) tap(button, timeStamp);
});

addEventListener("input", ({ target }) => {
  typing = target.matches("input:not([type]), textarea") ? target : null;
});

addEventListener("change", ({ target }) => {
  typing = null;
  lastTap = {};
  target.closest("label")?.setAttribute("data-touched", "");
  const value = target.type === "checkbox" ? String(Number(target.checked)) : target.value;
  deliver(target.dataset.do, target.type === "file" ? target : value);
});

addEventListener("hashchange", () => (lastTap = {}));

addEventListener("keydown", (event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!by || !event.target.matches("[role=spinbutton]")) return;
  event.preventDefault();
  step(event.target, by);
});
