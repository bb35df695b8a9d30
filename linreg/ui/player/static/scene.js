// Unpacks what linreg/figures/payload.py sends.

export function unpack({ scene, arrays }) {
  const decoded = arrays.map(decode);
  const revive = (value) => {
    if (Array.isArray(value)) return value.map(revive);
    if (value === null || typeof value !== "object") return value;
    if ("array" in value) return decoded[value.array];
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, revive(item)]));
  };
  return revive(scene);
}

function decode({ bdata, shape }) {
  const text = atob(bdata);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const values = new Float64Array(bytes.buffer);
  values.width = Number(shape.split(",")[1] ?? 0);
  return values;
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
