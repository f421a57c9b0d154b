// The little of WebAssembly's binary format that trimming needs.
// https://webassembly.github.io/spec/core/binary/

export const SECTION = { export: 7, start: 8, element: 9, code: 10, data: 11 };
export const OP = { unreachable: 0x00, end: 0x0b, globalGet: 0x23, store: 0x36, constant: 0x41 };
/** The instructions that name a function: call, return_call and ref.func. */
export const NAMES_A_FUNCTION = new Set([0x10, 0x12, 0xd2]);
export const FUNCTION_KIND = 0;
const HEADER_BYTES = 8;

export class Reader {
  constructor(bytes, at = 0) {
    Object.assign(this, { bytes, at });
  }

  number() {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++];
      value += (byte & 0x7f) * 2 ** shift;
      if (!(byte & 0x80)) return value;
    }
  }

  sized() {
    const size = this.number();
    return this.bytes.subarray(this.at, (this.at += size));
  }

  list(item) {
    return Array.from({ length: this.number() }, () => item(this));
  }
}

/** Seven bits to a byte. With the top one of the last byte clear, it reads as signed too. */
export const number = (value) => (value < 0x40 ? [value] : [(value & 0x7f) | 0x80, ...number(value >>> 7)]);
export const sized = (bytes) => Buffer.concat([Buffer.from(number(bytes.length)), Buffer.from(bytes)]);
export const list = (items) => Buffer.concat([Buffer.from(number(items.length)), ...items]);
/** A function's body, with no local variables. */
export const body = (instructions) => Buffer.from([0, ...instructions, OP.end]);

export function readSections(wasm) {
  const sections = new Map();
  for (const reader = new Reader(wasm, HEADER_BYTES); reader.at < wasm.length; ) {
    sections.set(reader.number(), reader.sized());
  }
  return sections;
}

export function withSections(wasm, sections) {
  const parts = [...sections].flatMap(([id, content]) => [Buffer.of(id), sized(content)]);
  return Buffer.concat([wasm.subarray(0, HEADER_BYTES), ...parts]);
}
