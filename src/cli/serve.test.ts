import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "./serve";

test("the server outlives odd ranges and a rebuild, and serves what is on disk now", async () => {
  const folder = mkdtempSync(`${tmpdir()}/downhill-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(`${folder}/index.html`, "the first version");
  writeFileSync(`${folder}/old.js`, "old");
  const address = await serve(folder, 0);
  expect((await fetch(address, { headers: { range: "bytes=5-2" } })).status).toBe(416);
  rmSync(`${folder}/old.js`);
  writeFileSync(`${folder}/index.html`, "the second, longer version");
  expect((await fetch(`${address}old.js`)).status).toBe(404);
  expect(await (await fetch(`${address}?embed`)).text()).toBe("the second, longer version");
});
