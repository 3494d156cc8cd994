import { watchFrames } from "./frames";
import { CURVES } from "./selectors";

/** What a user waits to see. */
export interface Sight {
  /** Each selector must match. */
  present: string[];
  /** This one must not. */
  absent?: string;
  /** This element's markup must differ from what it was. */
  changed?: string;
}

const markupOf = (selector?: string): string | undefined =>
  selector && document.querySelector(selector)?.outerHTML;

/** The time at which the sight is first painted. */
function whenSeen({ present, absent, changed }: Sight): Promise<number> {
  const before = markupOf(changed);
  const look = (): boolean =>
    present.every((selector) => document.querySelector(selector)) &&
    !(absent && document.querySelector(absent)) &&
    !(changed && markupOf(changed) === before);
  return new Promise((resolve) =>
    watchFrames(look, (isSeen, now) => {
      if (isSeen) resolve(now);
      return isSeen;
    }),
  );
}

/** From the start of navigation. */
export const firstCurves = whenSeen({ present: [`${CURVES}[d*=L]`] });

let acted = 0;
for (const type of ["pointerdown", "keydown", "change", "hashchange"])
  addEventListener(type, ({ timeStamp }) => (acted ||= timeStamp), true);

let wait = Promise.resolve(NaN);

/** Times the wait from the user's next action to the sight. */
export function expectSight(sight: Sight): void {
  acted = 0;
  wait = whenSeen(sight).then((now) => (acted ? now - acted : NaN));
}

export const waited = (): Promise<number> => wait;
