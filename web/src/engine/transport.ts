/** Puts together what pyml/workbench/worker/encode.py took apart. */

const ARRAYS = {
  float64: Float64Array,
  float32: Float32Array,
  int32: Int32Array,
  int16: Int16Array,
  int8: Int8Array,
  uint32: Uint32Array,
  uint16: Uint16Array,
  uint8: Uint8Array,
};

type Patch = { path: string[] } & ({ number: string } | { type: keyof typeof ARRAYS; buffer: number });

export function decode(text: string, buffers: ArrayBuffer[]): unknown {
  const message = JSON.parse(text);
  for (const patch of message.patches as Patch[]) {
    const parent = patch.path.slice(0, -1).reduce((node, key) => node[key], message);
    parent[patch.path[patch.path.length - 1]] =
      "number" in patch ? Number(patch.number) : new ARRAYS[patch.type](buffers[patch.buffer]);
  }
  return message.value;
}

/** A call's arguments as JSON. Typed arrays become lists; non-finite numbers, text that `float` reads. */
export function encode(args: object): string {
  return JSON.stringify(args, (_, value) => {
    if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    return String(value).toLowerCase().replace("infinity", "inf");
  });
}
