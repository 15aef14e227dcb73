// Calls the console's API. The key is asked for only when the server wants one, and lasts as long as the tab.

import { byId } from "./dom.js";

const keyName = "demur-key";
let asking = null;

export const hasKey = () => sessionStorage.getItem(keyName) !== null;

export const forgetKey = () => sessionStorage.removeItem(keyName);

function askForKey(reason) {
  asking ??= new Promise((resolve, reject) => {
    const dialog = byId("key-dialog");
    const field = byId("key-form").elements.key;
    byId("key-reason").textContent = reason;
    dialog.returnValue = "";
    dialog.addEventListener("close", () => {
      const key = field.value.trim();
      field.value = "";
      asking = null;
      if (dialog.returnValue !== "open") return reject(new Error("The console needs a key. Reload the page to enter one."));
      sessionStorage.setItem(keyName, key);
      resolve();
    }, { once: true });
    dialog.showModal();
  });
  return asking;
}

async function send(path, key, body, signal) {
  const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
  try {
    return await fetch(`api/${path}`, { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body), signal });
  } catch (cause) {
    throw new Error("The server cannot be reached.", { cause });
  }
}

export async function api(path, { body, signal } = {}) {
  for (;;) {
    const key = sessionStorage.getItem(keyName);
    const response = await send(path, key, body, signal);
    const answer = await response.json().catch(() => null);
    if (response.ok && answer) return answer;

    const message = answer?.error ?? `the server answered with status ${response.status}`;
    if (response.status !== 401 && !(response.status === 403 && key)) {
      throw new Error(message[0].toUpperCase() + message.slice(1));
    }
    forgetKey();
    const refusal = response.status === 401 ? "That key is unknown or revoked." : `That key was refused: ${message}.`;
    await askForKey(key ? refusal : "Paste a key with the explain role. It is kept until you close this tab.");
  }
}

/** Wraps task(signal, ...args) so that each run cancels the one before. report gets its error, or null. */
export function latestOnly(task, report) {
  let running;
  return async (...args) => {
    running?.abort();
    running = new AbortController();
    const { signal } = running;
    try {
      await task(signal, ...args);
      report(null);
    } catch (error) {
      if (!signal.aborted) report(error);
    }
  };
}
