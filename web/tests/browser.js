import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

/** A folder that is removed after the test. */
export function scratchFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "cera-web-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function cera(...args) {
  return execFileSync(process.env.CERA, args, { encoding: "utf8", maxBuffer: 1 << 26 });
}

/** Opens a page in the system's Chromium. `faults` gathers its errors, and any request that leaves it. */
export async function openPage(test, url, options = {}) {
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  test.after(() => browser.close());
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()),
  );
  page.on("request", (request) => request.url() !== url && faults.push(`requested ${request.url()}`));
  await page.goto(url);
  return { page, faults };
}
