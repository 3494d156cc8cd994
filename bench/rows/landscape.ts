import type { Page } from "@playwright/test";
import { encodeLink } from "../../src/experiment/link";
import { DEFAULT_DISPLAY, DEFAULT_POSITION } from "../../src/experiment/project";
import { SURFACE_IDS, SURFACES, type SurfaceId } from "../../src/experiment/surfaces";
import { settle, withApp, withProbe } from "../harness/app";
import { drag, dragRate, dragStart, motionDuring } from "../harness/drag";
import type { Benchmark, Rig } from "../harness/rig";
import { atLeast, atMost, type Row } from "../table";

const SECONDS = 2;
const RUN = "Dragged";

/** A surface's own race, with momentum as run 0, so that it has a β to drag. */
async function addressOf(id: SurfaceId, tilted: boolean): Promise<string> {
  const { experiment } = SURFACES[id];
  const [first, ...others] = experiment.runs;
  const link = await encodeLink({
    source: { kind: "surface", id },
    experiment: { ...experiment, runs: [{ ...first, name: RUN, optimizer: "momentum" }, ...others] },
    pins: [],
    position: DEFAULT_POSITION,
    display: { ...DEFAULT_DISPLAY, tilted },
  });
  return `#s=${link}`;
}

async function framesOf(page: Page, run: string, drags: Record<string, () => Promise<void>>): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [what, act] of Object.entries(drags)) {
    const { framesPerSecond } = await motionDuring(page, run, act);
    rows.push(atLeast(`frames, dragging ${what}`, framesPerSecond, 58, "a second"));
    await settle(page);
  }
  return rows;
}

/** The map grows finer and says nothing when it is done, so the wait is until the last change before a second's rest. */
async function waitForEndings(page: Page): Promise<Row> {
  const waited = await page
    .getByRole("checkbox", { name: "Where would it end?" })
    .evaluate((box: HTMLElement) => {
      const start = performance.now();
      let rest = 0;
      box.click();
      return new Promise<number>((resolve) =>
        new MutationObserver(() => {
          clearTimeout(rest);
          rest = window.setTimeout(resolve, 1000, performance.now() - start);
        }).observe(document.querySelector(".map") as Element, {
          subtree: true,
          childList: true,
          attributes: true,
        }),
      );
    });
  return atMost("the map of endings", waited, 500, "ms");
}

const onSurface = (rig: Rig, id: SurfaceId, tilted: boolean): Promise<Row[]> =>
  withProbe(rig, async (page) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(await addressOf(id, tilted));
    await settle(page);
    const frames = await framesOf(page, RUN, {
      "a rate": () => dragRate(page, RUN, SECONDS),
      β: () => drag(page, `β (momentum) ${RUN}`, "beta", SECONDS),
      Start: () => dragStart(page, SECONDS),
    });
    return [...frames, await waitForEndings(page)];
  });

const onFirstScreen = (rig: Rig, tilted: boolean): Promise<Row[]> =>
  withApp(rig, async (page) => {
    await page.getByRole("button", { name: "Options for Loss landscape" }).click();
    await page.getByRole("checkbox", { name: "Tilt into 3D" }).setChecked(tilted);
    await page.keyboard.press("Escape");
    await settle(page);
    return framesOf(page, "Batch GD", {
      Start: () => dragStart(page, SECONDS),
      "a rate": () => dragRate(page, "Batch GD", SECONDS),
    });
  });

export const LANDSCAPES: Benchmark[] = [false, true].flatMap((tilted) => {
  const name = `Landscape, ${tilted ? "tilted" : "flat"}`;
  return [
    { name: `${name}, first screen`, run: (rig: Rig) => onFirstScreen(rig, tilted) },
    ...SURFACE_IDS.map((id) => ({
      name: `${name}, ${SURFACES[id].title}`,
      run: (rig: Rig) => onSurface(rig, id, tilted),
    })),
  ];
});
