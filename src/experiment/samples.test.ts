import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SAMPLES, sampleOf, titleOf } from "./samples";

test.each(Object.values(SAMPLES))("$title is still known once a test file has joined it", (sample) => {
  const sha256 = createHash("sha256")
    .update(readFileSync(`public/samples/${sample.file}`))
    .digest("hex");
  const files = [
    { name: sample.file, size: 1, sha256 },
    { name: "test.csv", size: 2, sha256: "0" },
  ];
  expect(sampleOf({ kind: "files", files })).toBe(sample);
  expect(titleOf({ kind: "files", files })).toBe(`${sample.title} and 1 more`);
});

test("work is named after its training file, however small", () => {
  const files = ["train.csv", "test.csv", "validation.csv"].map((name, k) => ({
    name,
    size: k,
    sha256: "0",
  }));
  expect(titleOf({ kind: "files", files })).toBe("train.csv and 2 more");
});
