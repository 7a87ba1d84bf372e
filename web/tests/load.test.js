import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { ask, scratchFolder, serve } from "./browser.js";
import { addForum, addMarkupThread, log } from "./stores.js";

test("many clients get their answers while an analysis runs and the store changes", async (t) => {
  const folder = scratchFolder(t);
  const store = join(folder, "store.db");
  addForum(folder, store, 60);
  const { server, url } = await serve(t, store);
  const requests = [["report"], ["triage"], ["threads"], ["threads?q=memory"], ["errors"], ["explain", log]];
  const round = async () => {
    const answers = await Promise.all(
      [...requests, ...requests].map(([path, body]) => ask(`${url}/api/${path}`, body)),
    );
    assert.deepEqual(new Set(answers.map(({ status }) => status)), new Set([200]));
  };
  await round();
  addMarkupThread(folder, store);
  await round();
  server.kill("SIGINT");
  assert.deepEqual(await once(server, "exit"), [0, null]);
});
