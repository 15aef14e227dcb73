export { merge, remaining } from "./answer.js";
export type { Answer, Exclusion, Finding, JsonObject, Screened } from "./answer.js";
export { Demur } from "./client.js";
export type { CallOptions, DemurOptions, ScreenOptions, Task } from "./client.js";
export { CallError, DemurError, UnreachableError } from "./errors.js";
export { parse, stringify } from "./json.js";
