// Sends commands to Python in order, and keeps them until Python is there.

/** What the player did before Python arrived: [screen, control, value] for each. */
export const early = [];

let deliver = (control, value, isDraft) => {
  if (!isDraft) early.push([document.documentElement.dataset.screen, control, value]);
  return false;
};
let lastAnswer = Promise.resolve();
let heldBack = 0;

/** `python(control, value, isDraft)` promises, once it has painted, whether it accepted the command. */
export function connect(python) {
  deliver = python;
}

async function ask(control, value, isDraft) {
  try {
    return await deliver(control, value, isDraft);
  } catch (error) {
    reportError(error);
    return false;
  }
}

/**
 * Sends a command, and promises whether it was accepted. With `onlyIf`, the command waits until
 * the one before it is painted, and is dropped unless the condition holds then.
 */
export function send(control, value, { isDraft = false, onlyIf } = {}) {
  // Safari lets a command share or copy only while the tap is still being handled.
  if (!heldBack && !onlyIf) return (lastAnswer = ask(control, value, isDraft));
  heldBack += 1;
  lastAnswer = lastAnswer.then(() => {
    heldBack -= 1;
    return onlyIf && !onlyIf() ? false : ask(control, value, isDraft);
  });
  return lastAnswer;
}
