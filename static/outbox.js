// Sends commands to Python in order, and keeps them until Python is there.

/** What the player did before Python arrived: [screen, control, value] for each. */
export const early = [];

let deliver = (control, value, typing) => {
  if (typing !== "draft") early.push([document.documentElement.dataset.screen, control, value]);
  return false;
};
let lastAnswer = Promise.resolve();
let heldBack = 0;

/** `python(control, value, typing)` promises, once it has painted, whether it accepted the command. */
export function connect(python) {
  deliver = python;
}

async function ask(control, value, typing) {
  try {
    return await deliver(control, value, typing);
  } catch (error) {
    reportError(error);
    return false;
  }
}

/**
 * Sends a command, and promises whether it was accepted. With `onlyIf`, the command waits until
 * the one before it is painted, and is dropped unless the condition holds then. A text field
 * says in `typing` whether its value is a "draft" or "final".
 */
export function send(control, value, { typing = "", onlyIf } = {}) {
  // Safari lets a command share or copy only while the tap is still being handled.
  if (!heldBack && !onlyIf) return (lastAnswer = ask(control, value, typing));
  heldBack += 1;
  lastAnswer = lastAnswer.then(() => {
    heldBack -= 1;
    return onlyIf && !onlyIf() ? false : ask(control, value, typing);
  });
  return lastAnswer;
}
