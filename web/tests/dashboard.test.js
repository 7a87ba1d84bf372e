import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { barriers, openPage, scratchFolder, serve } from "./browser.js";
import { addForum, filledStore, log, markup, markupSource, outOfMemory } from "./stores.js";

const markupThread = `/thread?from=${markupSource}&id=7`;

// Each page, with something that only it shows once it has loaded.
const pages = {
  "/": "When questions come",
  "/errors": "The error league",
  "/errors/cuda.out_of_memory": "What to try",
  "/explain": "Open a file",
  "/threads": "Page 1 of 76",
  "/threads?q=onerror": "1 thread",
  "/threads?view=scatter": "against question length",
  [markupThread]: "Go to that reply",
  "/effects": "Do the groups overlap?",
  "/predict": "Brier score",
  "/triage": "Need help",
  "/triage?list=answered": "Fixed in",
  "/data": "Numbers by group",
};

async function shows(page, text) {
  await page.locator("main").getByText(text).filter({ visible: true }).first().waitFor({ timeout: 120_000 });
  await page.locator("[aria-busy=true]").first().waitFor({ state: "detached", timeout: 120_000 });
}

test("the dashboard on a filled store", async (t) => {
  const { url } = await serve(t, filledStore(scratchFolder(t)));

  for (const [colorScheme, width] of [
    ["light", 1200],
    ["dark", 380],
  ]) {
    await t.test(`every page is accessible and fits, ${colorScheme} at ${width} pixels`, async (t) => {
      const { page, faults } = await openPage(t, `${url}/explain`, {
        colorScheme,
        viewport: { width, height: 800 },
      });
      for (const [path, text] of Object.entries(pages)) {
        await page.goto(url + path);
        await shows(page, text);
        assert.deepEqual(await barriers(page), [], path);
        assert.doesNotMatch(await page.locator("main").innerText(), /NaN|undefined|\bnull\b|Infinity/, path);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, path);
        assert.equal(
          await page.locator("main :is(img, script, a:not([href^='/'], [href^=http]))").count(),
          0,
          path,
        );
      }
      assert.deepEqual(faults, []);
    });
  }

  await t.test("a thread of markup stays text, with its error and its fix marked", async (t) => {
    const { page, faults } = await openPage(t, url + markupThread);
    assert.equal(await page.locator("h1").innerText(), markup);
    assert.equal(await page.locator(".post mark").innerText(), outOfMemory);
    assert.equal(await page.locator(".post.fix pre").innerText(), markup);
    assert.deepEqual(faults, []);
  });

  await t.test("filters follow from page to page, and the back button undoes them", async (t) => {
    const { page, faults } = await openPage(t, `${url}/threads`);
    await page.getByLabel("Source").selectOption(markupSource);
    await shows(page, /^1 thread$/);
    await page.getByRole("link", { name: "Errors", exact: true }).click();
    await page.getByRole("link", { name: "The GPU ran out of memory" }).click();
    await shows(page, "See 1 thread with this error");
    for (let step = 0; step < 3; ++step) await page.goBack();
    await shows(page, /^1,501 threads$/);
    assert.equal(await page.getByLabel("Source").inputValue(), "");
    await page.getByLabel("Since").fill("2031-01-01");
    await shows(page, "No thread matches");
    assert.deepEqual(faults, []);
  });

  await t.test("threads can be searched, paged, downloaded and opened", async (t) => {
    const { page, faults } = await openPage(t, `${url}/threads`);
    await page.getByRole("link", { name: "Next" }).click();
    await shows(page, "Page 2 of 76");
    await page.getByRole("searchbox").fill("onerror");
    await page.keyboard.press("Enter");
    await shows(page, /^1 thread$/);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Download as CSV").click(),
    ]);
    assert.match(readFileSync(await download.path(), "utf8"), /^source,.*\ngithub.com\/lab\/trainer,7,/s);
    await page.getByRole("button", { name: "Scatter" }).click();
    const dot = page.locator(".canvas circle");
    await dot.hover();
    await page.locator("[aria-label=tip] text").waitFor();
    await dot.click({ force: true });
    await shows(page, "Go to that reply");
    assert.deepEqual(faults, []);
  });

  await t.test("a typed or dropped log is explained", async (t) => {
    const { page, faults } = await openPage(t, `${url}/explain`);
    await page.locator("textarea").fill(log);
    await page.getByRole("button", { name: "Explain" }).click();
    await shows(page, "Reduce the batch size to 4");
    assert.equal(await page.locator(".log mark").innerText(), outOfMemory);
    assert.deepEqual(await barriers(page), []);

    const drop = async (bytes) => {
      const dataTransfer = await page.evaluateHandle(
        (content) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(content)], "job.log"));
          return transfer;
        },
        [...bytes],
      );
      await page.locator("textarea").dispatchEvent("drop", { dataTransfer });
    };
    await drop(
      Buffer.from("\ufeffstart\r\nRuntimeError: CUDA error: device-side assert triggered\r\n", "utf16le"),
    );
    await shows(page, "cuda.device_assert");
    assert.match(await page.locator(".log mark").innerText(), /^RuntimeError: CUDA error/);
    await drop([0x1f, 0x8b, 8, 0]);
    await shows(page, "compressed, or not text");
    assert.deepEqual(faults, []);
  });

  await t.test("the comparison follows its group and horizon, and a draft gets its chances", async (t) => {
    const { page, faults } = await openPage(t, `${url}/effects`);
    await page.getByLabel("Compare with the rest").selectOption("has_code_block");
    await page.getByLabel("Resolved within", { exact: true }).selectOption("3d");
    await shows(page, "Difference in the share resolved within 3 days");
    assert.match(await page.locator("h1").innerText(), /code/);
    await page.getByRole("link", { name: "Predict" }).click();
    await page.getByLabel("Title").fill("CUDA out of memory");
    await page.keyboard.press("Enter");
    await shows(page, "What the draft lacks");
    assert.equal(await page.locator(".tiles dd").filter({ hasText: /^\d+%/ }).count(), 4);
    assert.deepEqual(await barriers(page), []);
    assert.deepEqual(faults, []);
  });

  await t.test("a bad address says what is wrong, and offers a way on", async (t) => {
    const { page } = await openPage(t, `${url}/errors?family=nope`);
    assert.match(await page.getByRole("alert").innerText(), /family: "nope"/);
    await page.getByRole("alert").getByText("Clear the filters").click();
    await shows(page, "The error league");
    await page.goto(`${url}/nowhere`);
    await shows(page, "There is no such page");
  });
});

test("an empty store shows how to fill it, and notices when it is filled", async (t) => {
  const folder = scratchFolder(t);
  const store = join(folder, "store.db");
  const { url } = await serve(t, store);
  const { page, faults } = await openPage(t, url + "/");
  await shows(page, "cera import PATH");
  assert.deepEqual(await barriers(page), []);
  addForum(folder, store, 3);
  await shows(page, "Not enough data");
  assert.deepEqual(faults, []);
});
