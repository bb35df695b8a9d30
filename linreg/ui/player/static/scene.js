// Unpacks what linreg/figures/payload.py sends.

export function unpack(bytes) {
  const { buffer } = new Uint8Array(bytes); // a copy, in which the doubles are aligned
  const length = new DataView(buffer).getUint32(0, true);
  const text = new TextDecoder().decode(new Uint8Array(buffer, 8, length));
  return JSON.parse(text, (_, value) => {
    if (value?.offset === undefined) return value;
    const values = new Float64Array(buffer, 8 + length + value.offset, value.length);
    return Object.assign(values, { width: value.width });
  });
}

/** One value for each tick: a run that has ended keeps its last. */
export function valueAt(values, tick) {
  return values[Math.min(tick, values.length - 1)];
}

/** A row of values for each tick, or one row that stands still. */
export function rowAt(values, tick) {
  if (!values?.width) return values;
  const first = Math.min(tick * values.width, values.length - values.width);
  return values.subarray(first, first + values.width);
}
