import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { forge, zip } from "../data/unpack/testing/pack";
import { unpackArchive } from "./archive";

const entries = unzipSync(readFileSync("e2e/fixtures/v1/river.downhill"));
const open = (bytes) => unpackArchive(new Blob([bytes]));

test.each([0, 1])("at compression level %i, checksums and the size limit hold", async (level) => {
  const whole = zip(entries, level);
  expect((await open(whole)).files[0].name).toBe("river.csv");
  await expect(open(forge(whole, "crc", 1))).rejects.toThrow("damaged");
  await expect(open(forge(whole, "size", 1))).rejects.toThrow("damaged");
  await expect(open(forge(whole, "size", 500_000_001))).rejects.toThrow("500 MB");
});
