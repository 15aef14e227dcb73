// JSON that keeps big integers, which a buyer's `context` may hold and must get back unchanged.
// Each is passed through the built-in functions as a string behind a mark that no one can guess.

const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/g;
const longInteger = /^-?[1-9]\d{15,}$/;

/** Like JSON.parse, but an integer that a number would not write back the same becomes a bigint. */
export function parse(text: string): unknown {
  const plain: unknown = JSON.parse(text);
  if (!/\d{16}/.test(text)) return plain;
  const mark = crypto.randomUUID();
  const marked = text.replace(stringOrNumber, (token) =>
    longInteger.test(token) && String(Number(token)) !== token ? `"${mark}${token}"` : token,
  );
  return JSON.parse(marked, (_, value: unknown) =>
    typeof value === "string" && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}

/** Like JSON.stringify, but it writes a bigint as a number, and refuses NaN and the infinities. */
export function stringify(root: unknown): string {
  let mark = "";
  const text = JSON.stringify(root, (key, value: unknown) => {
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new TypeError(`${key} is ${String(value)}, which JSON cannot hold`);
    }
    if (typeof value !== "bigint") return value;
    mark ||= crypto.randomUUID();
    return mark + value.toString();
  });
  return mark ? text.replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1") : text;
}
