// Decides which taps count, and which control each one is for.
//
// A click goes to whatever is under the finger at the end, so the control is noted when the finger
// goes down. A touch on a page at rest acts as it ends, which is a frame sooner than its click.
// The browser cancels the pointer of a touch that becomes a scroll.

const DOUBLE_TAP_MS = 300;
// Less than the distance between the middles of two neighbouring controls.
const FINGER_PX = 32;
// A finger that travels further than this is dragging.
const SLIP_PX = 15;
// A touch this soon after a scroll may be meant to stop it.
const SETTLE_MS = 200;
const CONTROLS = "button, a, summary, label, input, select, textarea";
// The other controls need the browser's own click, to open a keyboard, a list or a file.
const ACTS_ON_LIFT = "button:is([data-do], [data-step]), a[href^='#'], [type=radio], [type=checkbox]";
const NUMBER_KEYS = "#number-keys button, #digits .keys button";
const PAD_KEYS = ".keys button, button[aria-label=Backspace]";

let press = null;
let lastTap = null;
let lastClick = null;
let lastScroll = -Infinity;

export const fieldOf = (stepButton) => stepButton.parentNode.querySelector("input");
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
const isRepeatable = (control) => control.matches(`[data-step], ${PAD_KEYS}`);

function controlOf(element) {
  const control = element?.closest?.(CONTROLS);
  return control?.control ?? control;
}

/** What a control does. A repaint can change that and keep the element, or the reverse. */
function purposeOf(control) {
  if (!control) return "";
  if (control.dataset.step) return `${control.dataset.step} ${purposeOf(fieldOf(control))}`;
  const choice = control.type === "radio" ? control.value : "";
  return [control.tagName, control.id, control.dataset.do, control.href, choice].join(" ");
}

const purposeAt = (point) => purposeOf(controlOf(document.elementFromPoint(point.clientX, point.clientY)));

/** A copy that no repaint can change. A stepper's button is copied with its field. */
function copyOf(control) {
  const { step } = control.dataset;
  if (!step) return control.cloneNode();
  return control.parentNode.cloneNode(true).querySelector(`[data-step="${step}"]`);
}

function pressOf({ target, clientX, clientY, timeStamp }) {
  const control = controlOf(target);
  const point = { clientX, clientY };
  const actsOnLift = timeStamp - lastScroll > SETTLE_MS && control?.matches(ACTS_ON_LIFT);
  const copy = control && copyOf(control);
  return { ...point, control, copy, actsOnLift, purpose: purposeOf(control), under: purposeAt(point) };
}

const isIntact = ({ control, purpose }) => control.isConnected && purposeOf(control) === purpose;
const isSecondTap = (time) => lastTap && time - lastTap.time < DOUBLE_TAP_MS && distance(press, lastTap) < FINGER_PX;

function isAccidental(time) {
  if (!isSecondTap(time)) return false;
  const { control, purpose } = press;
  if (!control || lastTap.isAccidental) return true;
  // On a pad that has not moved, a neighbouring key is the next digit.
  if (purpose !== lastTap.purpose) return !(lastTap.isOnPad && purposeAt(lastTap) === lastTap.under);
  // A double tap in the text being edited selects a word.
  const isEditing = control === document.activeElement && control.matches("input:not([type]), textarea");
  return !(isRepeatable(control) || isEditing);
}

/** The second tap on a pad key counts only if the first one leaves the key on screen. */
function conditionFor({ control, purpose }, time) {
  if (!isSecondTap(time) || !control?.matches(PAD_KEYS)) return undefined;
  return () => [...document.querySelectorAll(PAD_KEYS)].some((key) => purposeOf(key) === purpose);
}

/** A click from a keyboard or a script has no position, so only the same button can repeat it. */
function isRepeatedClick(control, time) {
  if (!control.matches("button") || isRepeatable(control)) return false;
  if (control === lastClick?.control && time - lastClick.time < DOUBLE_TAP_MS) return true;
  lastClick = { control, time };
  return false;
}

/** With no click to go by, the browser would take a touch for a key and draw the focus ring. */
const showInput = ({ pointerType }) => document.documentElement.toggleAttribute("data-touch", pointerType === "touch");

function swallow(event) {
  if (event.cancelable) event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Calls `onTap(control, { hasMoved, isPointed, onlyIf })` for each tap that counts.
 *
 * With `hasMoved`, the browser does nothing of its own, and `control` is a copy if the original
 * is gone. `isPointed` is false for keys, scripts and drags. `onlyIf` is a condition for `send`.
 */
export function watchTaps(onTap) {
  const on = (type, handler) => addEventListener(type, handler, { capture: true, passive: false });

  function redirect() {
    const { control, copy, onlyIf } = press;
    press.isSpent = true;
    if (!control || copy.disabled) return;
    onTap(isIntact(press) ? control : copy, { hasMoved: true, isPointed: true, onlyIf });
  }

  on("pointerdown", (event) => {
    press = event.isPrimary && event.button === 0 ? pressOf(event) : null;
    showInput(event);
  });
  on("pointercancel", () => (press = null));
  on("keydown", showInput);
  on("scroll", ({ timeStamp }) => {
    lastScroll = timeStamp;
    if (press) press.hasScrolled = true;
  });

  on("pointerup", (event) => {
    if (press && distance(press, event) > SLIP_PX) press = null;
    if (!press) return;
    const time = event.timeStamp;
    Object.assign(press, { isLifted: true, isSpent: isAccidental(time), onlyIf: conditionFor(press, time) });
    lastTap = { ...press, time, isAccidental: press.isSpent, isOnPad: press.control?.matches(NUMBER_KEYS) };
    // Where the control has moved away, there may be nothing left to get a click.
    if (!press.isSpent && !press.hasScrolled && purposeAt(press) !== press.under) redirect();
  });

  on("touchend", ({ cancelable }) => {
    if (!cancelable || !press?.isLifted || !press.actsOnLift || press.isSpent || press.hasScrolled) return;
    press.control.focus({ preventScroll: true });
    redirect();
  });

  // These two are what focuses a field and opens a select.
  for (const type of ["touchend", "mousedown"]) {
    on(type, (event) => {
      if (!press || !controlOf(event.target)) return;
      if (press.isLifted ? press.isSpent : isAccidental(event.timeStamp)) swallow(event);
      // No click will follow, so the next one is not this touch's.
      if (type === "touchend" && event.defaultPrevented) press = null;
    });
  }

  on("click", (event) => {
    const control = controlOf(event.target);
    if (!press?.isLifted || !event.detail || distance(press, event) > FINGER_PX) {
      if (control && isRepeatedClick(control, event.timeStamp)) swallow(event);
      else if (control) onTap(control, {});
      return;
    }
    if (!press.isSpent && press.control && purposeOf(control) !== press.purpose) redirect();
    if (press.isSpent) swallow(event);
    else if (control) onTap(control, { isPointed: true, onlyIf: press.onlyIf });
    press = null;
  });

  // After an edit or on another screen, the same button is a new decision.
  for (const type of ["change", "hashchange"]) on(type, () => (lastClick = null));
}
