// What each kind of control does when it is tapped or edited.

import { enter, finishTyping, isTextField, noteTyping, sendDraft, sendWaitingText } from "./edits.js";
import { connect, send } from "./outbox.js";
import { fieldOf, watchTaps } from "./taps.js";

const root = document.documentElement;
let unansweredTaps = 0;

/** Whether what Python paints now may be its answer to a button. */
export const isAnsweringTap = () => unansweredTaps > 0;

/** `python` is for `connect`. */
export function listen(python) {
  connect(python);
  sendDraft();
}

/** Before Python arrives, a form hides each value that the player has not set. */
const unmask = (field) => field.closest("label")?.setAttribute("data-touched", "");

function step(input, direction) {
  const low = Number(input.getAttribute("aria-valuemin"));
  const high = Number(input.getAttribute("aria-valuemax"));
  const { start, by = 1 } = input.dataset;
  const change = direction * Number(by);
  const now = parseInt(input.value, 10);
  const next = Number.isNaN(now) ? Number(start ?? change) : now + change;
  const unit = /d6$/i.test(input.value) ? "d6" : "";
  unmask(input);
  // Only a number that may be empty has a start, and stepping off its low end empties it.
  enter(input, start && next < low ? "" : Math.min(Math.max(next, low), high) + unit);
}

/** Shows that a tap before Python was noticed. Until then, only Roll means anything. */
function acceptEarly(button) {
  if (button.id === "roll") root.dataset.rolling = "";
  return button.id === "roll";
}

async function pressButton(button, onlyIf) {
  const { do: control, step: direction, takes } = button.dataset;
  if (direction && !control) return step(fieldOf(button), Number(direction));
  if (!control || !("ready" in root.dataset || acceptEarly(button))) return;
  const field = takes && document.getElementById(takes);
  if (takes && !field) return;
  unansweredTaps += 1;
  await (field ? sendWaitingText(control, field) : send(control, undefined, { onlyIf }));
  unansweredTaps -= 1;
}

function sendChoice(control) {
  unmask(control);
  const value = control.type === "checkbox" ? String(Number(control.checked)) : control.value;
  send(control.dataset.do, control.type === "file" ? control : value);
}

/** Does what the browser would have done, had the control stayed under the finger. */
function activate(control) {
  if (control.matches("select, textarea, input:not([type])")) control.focus();
  else if (control.isConnected || control.matches("a")) control.click();
  else if (control.matches("[type=radio], [type=checkbox]")) {
    control.checked = control.type === "radio" || !control.checked;
    sendChoice(control);
  }
}

function onTap(control, { hasMoved, isPointed, onlyIf }) {
  const focused = document.activeElement;
  if (control !== focused) {
    finishTyping();
    // Safari leaves the focus in a field, and its keyboard open, when a button is tapped.
    if (isPointed && control.matches("button, a") && isTextField(focused)) focused.blur();
  }
  if (control.matches("button")) pressButton(control, onlyIf);
  else if (hasMoved) activate(control);
  // Tapping the skill that is chosen already reports no change, but should refill its numbers.
  else if (control.matches("[type=radio][checked]")) sendChoice(control);
  if (isPointed && control.matches("input[role=spinbutton], input[inputmode=numeric], input[data-wait][value]")) control.select();
}

watchTaps(onTap);

addEventListener("input", ({ target }) => {
  if (!isTextField(target)) return;
  unmask(target);
  noteTyping(target);
});

addEventListener("change", ({ target, isTrusted }) => {
  // A script can change a field with no keystroke to note.
  if (isTextField(target) && !isTrusted) return enter(target, target.value);
  finishTyping();
  if (!isTextField(target)) sendChoice(target);
  // A list of actions shows its prompt again, so that the same one can be picked twice.
  if ("resets" in target.dataset) target.selectedIndex = 0;
});

// These run before Python's own listeners, so the value arrives while its screen is still open.
addEventListener("hashchange", finishTyping);
addEventListener("pagehide", finishTyping);
// Whoever switches to another app may come back to finish the value.
document.addEventListener("visibilitychange", sendDraft);
addEventListener("focusout", ({ target }) => (target === document.activeElement ? sendDraft() : finishTyping()));

addEventListener("keydown", (event) => {
  const { key, target, isComposing } = event;
  const direction = { ArrowUp: 1, ArrowDown: -1 }[key];
  if (direction && target.matches("[role=spinbutton]")) {
    event.preventDefault();
    pressButton(target.closest(".stepper").querySelector(`[data-step="${direction}"]`));
  } else if (key === "Enter" && !isComposing && target.matches("input[data-wait]")) {
    event.preventDefault();
    document.querySelector(`[data-takes="${CSS.escape(target.id)}"]`)?.click();
  }
});
