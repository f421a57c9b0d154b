// Each call from Python into JavaScript is slow, so a whole repaint or a whole save is one call.

import { Idiomorph } from "idiomorph";

const template = document.createElement("template");
const rows = () => [...document.querySelectorAll(".item")];

function copyAttributes(source, target) {
  for (const name of target.getAttributeNames()) if (!source.hasAttribute(name)) target.removeAttribute(name);
  for (const { name, value } of source.attributes) target.setAttribute(name, value);
}

/** Applies a list of Python's `Patch`. Returns the row that a tap has added, if there is just one. */
export function applyPatches(patches) {
  const { beforeMorph, isAnsweringTap } = globalThis.tableside;
  const oldRows = isAnsweringTap() && new Set(rows());
  // Starting the parser costs more than most regions do, so they all share one start.
  template.innerHTML = patches.map(([, , html]) => html).join("");
  const elements = [...template.content.children];
  for (const [action, id] of patches) {
    const target = document.getElementById(id);
    if (action === "remove") target.remove();
    else if (action === "replace") target.replaceWith(elements.shift());
    else if (action === "attributes") copyAttributes(elements.shift(), target);
    else if (action === "morph") Idiomorph.morph(target, elements.shift(), { callbacks: { beforeNodeMorphed: beforeMorph } });
    else target.insertAdjacentElement(action, elements.shift());
  }
  const added = oldRows ? rows().filter((row) => !oldRows.has(row)) : [];
  return added.length === 1 ? added[0] : undefined;
}

/**
 * Starts an IndexedDB transaction that puts each [store, key, text], or deletes a key with no text.
 * Given a `guard` of [store, key], it aborts and sets `hasConflict` unless that holds `expected`.
 */
export function startWrite(connection, [stores, items, guard], expected) {
  const transaction = connection.transaction(stores, "readwrite");
  try {
    if (guard) {
      // The transaction would end before Python resumed, so the check is made here.
      transaction.objectStore(guard[0]).get(guard[1]).onsuccess = ({ target }) => {
        transaction.hasConflict = target.result !== expected;
        if (transaction.hasConflict) transaction.abort();
        else transaction.commit();
      };
    }
    for (const [store, key, text] of items) {
      if (text === undefined) transaction.objectStore(store).delete(key);
      else transaction.objectStore(store).put(text, key);
    }
  } catch (error) {
    transaction.abort();
    throw error;
  }
  return transaction;
}
