// All of an owner's Pages sites share one origin, so these names carry the site's own path.
export function cacheNames(base) {
  const prefix = `tableside:${new URL(".", base).pathname}`;
  return { files: `${prefix}:files`, snapshot: `${prefix}:snapshot` };
}

export async function digest(bytes) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return `sha256-${btoa(String.fromCharCode(...hash))}`;
}
