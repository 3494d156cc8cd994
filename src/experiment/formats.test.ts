import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { unpackArchive } from "./archive";
import { decodeLink } from "./link";
import { restore, stampsOf } from "./project";

// e2e/formats.spec.ts opens one form of each in the browser, and compares its table with the frozen one.

test.each([
  ["v1", "river.downhill", ["river.csv"]],
  ["v2", "river.downhill", ["river.csv"]],
  ["v3", "river.downhill", ["river.csv"]],
  ["v3/surface", "surface.downhill", []],
])(
  "%s is the same work as a link, as saved work and as an experiment file",
  async (folder, archive, data) => {
    const fixture = (name) => readFileSync(`e2e/fixtures/${folder}/${name}`);
    const { project, files } = await unpackArchive(new Blob([fixture(archive)]));
    const saved = JSON.parse(String(fixture("saved.json")));
    const linked = await decodeLink(String(fixture("link.txt")).trim().replace("#s=", ""));
    expect(restore(saved.json, "It")).toEqual(linked);
    // The Export dialog puts the timeline back to whole epochs.
    const display = linked.display.byUpdates ? { ...linked.display, byUpdates: false } : linked.display;
    expect(project).toEqual({ ...linked, display });
    expect(saved.needs).toEqual(stampsOf(project.source).map(({ sha256 }) => sha256));
    const contents = await Promise.all(files.map(async (file) => Buffer.from(await file.arrayBuffer())));
    expect(contents).toEqual(data.map(fixture));
  },
);
