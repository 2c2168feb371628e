/** The library's statuses, and `disposed` for a call after `World.dispose`. Later releases may add kinds. */
export type ErrorKind
  = "invalidArgument" | "invalidHandle" | "limit" | "outOfMemory" | "inUse" | "decode" | "invalidState"
    | "unsupported" | "panic" | "disposed" | "other";

/** A call that the library refused, with its message. Unless the kind is `panic`, nothing has changed. */
export class HitmaskError extends Error {
  override readonly name = "HitmaskError";

  constructor(readonly kind: ErrorKind, message: string, options?: { cause?: unknown }) {
    super(message, options);
  }
}

/** @internal A wrong value, for a message. */
export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return `an instance of ${value.constructor?.name ?? "Object"}`;
}
