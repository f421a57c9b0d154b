// Text that is newer than Python's state: when it is sent, and how it outlasts a repaint.

import { send } from "./outbox.js";

// Leaves a slow phone time to save and paint within half a second of the last key.
const PAUSE_MS = 250;
const FIELDS = "input, textarea, option";

/** Each field's newest edit, until Python has answered it. */
const edits = new WeakMap();
let typing = null;
let pause;

export const isTextField = (element) => element.matches("input:not([type]), textarea");
export const isEdited = (field) => edits.has(field);
const waitsForButton = (field) => "wait" in field.dataset;

function record(field) {
  // A repaint may give this element to another record, so the edit keeps its own command.
  const edit = { field, control: field.dataset.do, text: field.value };
  edits.set(field, edit);
  return edit;
}

/** Gives a field back to Python's markup, unless it has been edited again since. */
function release(edit, isAccepted) {
  const { field } = edit;
  if (edits.get(field) !== edit) return;
  edits.delete(field);
  if (isAccepted && field.value !== field.defaultValue) field.value = field.defaultValue;
}

async function submit(edit) {
  release(edit, await send(edit.control, edit.text, { typing: "final" }));
}

/** Notes a keystroke. The text goes to Python as a draft when the typing pauses. */
export function noteTyping(field) {
  if (typing?.field !== field || typing.control !== field.dataset.do) finishTyping();
  const edit = record(field);
  if (waitsForButton(field)) return;
  typing = edit;
  clearTimeout(pause);
  pause = setTimeout(sendDraft, PAUSE_MS);
}

/** Offers what is being typed. Python takes it if it is valid, and otherwise says nothing. */
export async function sendDraft() {
  clearTimeout(pause);
  const edit = typing;
  if (!edit || edit.isSent) return;
  // A number is emptied on the way to another one. An emptied search or label is meant.
  if (!edit.text.trim() && edit.field.matches("[role=spinbutton]")) return;
  edit.isSent = await send(edit.control, edit.text, { typing: "draft" });
}

/** Sends what is being typed as final, so that a bad value gets its message. */
export function finishTyping() {
  const edit = typing;
  typing = null;
  clearTimeout(pause);
  if (edit) submit(edit);
}

/** Replaces a field's text, as if it had been typed and the field left. */
export function enter(field, text) {
  if (typing?.field === field) typing = null;
  field.value = text;
  noteTyping(field);
  finishTyping();
}

/** Sends a button's command with the text of the field that waits for it. */
export async function sendWaitingText(control, field) {
  const edit = record(field);
  if (await send(control, edit.text)) release(edit, true);
}

/** Runs before `shown` is morphed into `next`, and says whether that is needed. */
export function beforeMorph(shown, next) {
  keepEdit(shown, next);
  return !shown.isEqualNode(next) || [shown, ...(shown.querySelectorAll?.(FIELDS) ?? [])].some(hasLeftMarkup);
}

/** What a field shows can differ from its markup. */
function hasLeftMarkup({ value, defaultValue = value, checked, defaultChecked, selected, defaultSelected }) {
  return value !== defaultValue || checked !== defaultChecked || selected !== defaultSelected;
}

/** Keeps older state from overwriting an edit. */
function keepEdit(shown, next) {
  const edit = edits.get(shown);
  if (!edit) return;
  if (next.id !== shown.id || next.dataset.do !== edit.control) {
    edits.delete(shown);
    return;
  }
  // idiomorph empties an input that has no value attribute.
  if (next.matches("input:not([value])")) next.defaultValue = "";
  next.value = shown.value;
}
