import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cera } from "./browser.js";

export const markup = "</script><script>document.title='run'</script><img src=x onerror=alert(1)>";
export const outOfMemory = "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB";
export const log = `epoch 1\nTraceback (most recent call last):\n  File "train.py", line 8, in step\n    loss.backward()\n${outOfMemory}\n`;
export const markupSource = "github.com/lab/trainer";

export function addForum(folder, store, threads) {
  cera("demo", "--out", folder, "--threads", String(threads), "--quiet");
  cera("import", join(folder, "simulated-forum.jsonl"), "--db", store, "--quiet");
}

/** A solved issue, number 7, in which every text is markup. */
export function addMarkupThread(folder, store) {
  const api = "https://api.github.com/repos/lab/trainer/issues/7";
  const post = (id, login, body) => ({
    id,
    user: { login },
    body,
    created_at: `2024-03-0${id}T10:00:00Z`,
    html_url: `https://github.com/lab/trainer/issues/7#issuecomment-${id}`,
  });
  const records = [
    {
      ...post(1, markup, `${markup}\n\n[link](javascript:alert(1))\n\n\`\`\`\n${markup}\n${log}\`\`\``),
      number: 7,
      url: api,
      html_url: "https://github.com/lab/trainer/issues/7",
      title: markup,
      state: "closed",
      closed_at: "2024-03-04T10:00:00Z",
      comments: 2,
    },
    { ...post(2, "helper", `Reduce the batch size to 4:\n\`\`\`\n${markup}\n\`\`\``), issue_url: api },
    { ...post(3, markup, "That worked, thank you! It is solved."), issue_url: api },
  ];
  const file = join(folder, "issues.json");
  writeFileSync(file, JSON.stringify(records));
  cera("import", file, "--db", store, "--quiet");
}

/** The simulated forum, with the thread of markup. */
export function filledStore(folder) {
  const store = join(folder, "store.db");
  addForum(folder, store, 1500);
  addMarkupThread(folder, store);
  return store;
}
