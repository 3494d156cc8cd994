import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Page } from "@playwright/test";
import { type App, file } from "./app";

const range = (count: number) => Array.from({ length: count }, (_, k) => k);

/** Repeatable noise between −0.5 and 0.5. */
const noise = (k: number) => ((((Math.sin(k * 12.9898) * 43758.5453) % 1) + 1) % 1) - 0.5;

/** price = 50,000 + 3,000 · area + 8,000 · rooms, 20,000 more by the sea, and a little noise. */
export const houseRows = range(200).map((k) => {
  const [area, rooms, isCoastal] = [40 + ((k * 37) % 120), 1 + ((k * 7) % 5), k % 3 === 0];
  return [
    area,
    rooms,
    isCoastal ? "coast" : "inland",
    Math.round(50_000 + 3000 * area + 8000 * rooms + (isCoastal ? 20_000 : 0) + 9000 * noise(k)),
  ];
});

export const csv = (rows: unknown[][], separator = ",") => rows.map((row) => row.join(separator)).join("\n");

export const houses = file("houses.csv", csv([["area", "rooms", "place", "price"], ...houseRows]));

const reading = (name: string, hour: number) => {
  if (name === "RAINFALL") return hour % 17 === 0 ? 0.4 : "NR";
  return (
    name === "PM2.5"
      ? 30 + 15 * Math.sin(hour / 7) + 2 * noise(hour)
      : 20 + 5 * Math.cos(hour / 4) + noise(-hour)
  ).toFixed(1);
};
const MEASUREMENTS = ["AMB_TEMP", "PM2.5", "RAINFALL"];

/** Shaped like the course's files: the first five days of three months, under a header that is not UTF-8. */
export const courseShaped = {
  train: file(
    "a.csv",
    Buffer.concat([
      Buffer.from([0xa4, 0xe9, 0x2c, 0xaf, 0xb8, 0x2c, 0xb6, 0xb5]),
      Buffer.from(
        `,${range(24)}\r\n${csv(
          range(15).flatMap((day) =>
            MEASUREMENTS.map((name) => [
              `2014/${1 + Math.floor(day / 5)}/${1 + (day % 5)}`,
              "Hill",
              name,
              ...range(24).map((hour) => reading(name, 24 * day + hour)),
            ]),
          ),
        )}`,
      ),
    ]),
  ),
  test: file(
    "b.csv",
    csv(
      range(12).flatMap((id) =>
        MEASUREMENTS.map((name) => [
          `id_${id}`,
          name,
          ...range(9).map((hour) => reading(name, 1000 + 20 * id + hour)),
        ]),
      ),
    ),
  ),
  answers: file(
    "c.csv",
    csv([["id", "value"], ...range(12).map((id) => [`id_${id}`, reading("PM2.5", 1009 + 20 * id)])]),
  ),
};

/** Opens one of the preview's folds. */
export const unfold = (app: App, title: string) =>
  app.dialog().locator("summary", { hasText: title }).click();

export const outsideData = process.env.DOWNHILL_DATA;

export const COURSE_HOST = /githubusercontent\.com/;
export const OPEN_TO_ALL = { "access-control-allow-origin": "*" };

export const mockCourse = (page: Page) =>
  page.route(COURSE_HOST, (route) =>
    route.fulfill({
      headers: OPEN_TO_ALL,
      body: readFileSync(join(String(outsideData), "course-2017", basename(route.request().url()))),
    }),
  );
