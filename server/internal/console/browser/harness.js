// Starts the real server and a headless Chromium for the browser tests and the screenshot.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const fromRoot = (path) => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
const binary = process.env.DEMUR_TEST_BINARY ?? fromRoot("demur");

export const harborlight = fromRoot("testdata/harborlight");

export function launchBrowser() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("Put chromium on PATH, or name it in CHROMIUM.");
  const args = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath, args });
}

/** Runs `demur serve` in a folder of its own, with one key for each of the roles given. */
export async function startServer({ rulebook, roles = [] }) {
  const cwd = mkdtempSync(join(tmpdir(), "demur-console-"));
  const options = { cwd, env: { PATH: process.env.PATH } };
  const addKey = (role) => execFileSync(binary, ["keys", "add", role, "--role", role], { ...options, stdio: "pipe" }).toString().trim();
  const keys = Object.fromEntries(roles.map((role) => [role, addKey(role)]));

  const server = spawn(binary, ["serve", "--listen", "127.0.0.1:0", ...(rulebook ? ["--rulebook", rulebook] : [])], { ...options, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(server, "close");
  const log = [];
  const address = await new Promise((resolve, reject) => {
    createInterface({ input: server.stderr }).on("line", (line) => (line.includes('"listening"') ? resolve(JSON.parse(line).address) : log.push(line)));
    ended.then(() => reject(new Error(`demur serve ended: ${log.join("\n")}`)), reject);
  });
  const url = `http://${address}`;
  return {
    url,
    keys,
    decide: async (call) => (await fetch(`${url}/v1/decide`, { method: "POST", body: JSON.stringify(call) })).json(),
    async stop() {
      server.kill();
      await ended;
      rmSync(cwd, { recursive: true });
    },
  };
}
