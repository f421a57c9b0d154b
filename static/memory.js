// A saved snapshot: Pyodide's header, then only the pages that differ from a fresh memory's.
// That is less than half as much to read, check and copy at each start.

const PAGE = 65_536;
const ADDRESS = 4;

const headerSize = (buffer) => new Uint32Array(buffer, 0, 2)[1];

/** `fresh` is the memory as it was before Python started. */
export function packSnapshot(snapshot, fresh) {
  const header = snapshot.subarray(0, headerSize(snapshot.buffer));
  const memory = snapshot.subarray(header.length);
  const parts = [header];
  for (let address = 0; address < memory.length; address += PAGE) {
    const page = memory.subarray(address, address + PAGE);
    // The last page is always there, and so tells the memory's size.
    const isLast = address + PAGE === memory.length;
    if (isLast || page.some((byte, at) => byte !== (fresh[address + at] ?? 0))) {
      parts.push(Uint32Array.of(address), page);
    }
  }
  return new Blob(parts).arrayBuffer();
}

export function unpackSnapshot(buffer) {
  const header = new Uint8Array(buffer, 0, headerSize(buffer));
  const pages = new Map();
  for (let at = header.length; at < buffer.byteLength; at += ADDRESS + PAGE) {
    pages.set(new Uint32Array(buffer, at, 1)[0], new Uint8Array(buffer, at + ADDRESS, PAGE));
  }
  return { header, pages, size: Math.max(...pages.keys()) + PAGE };
}
