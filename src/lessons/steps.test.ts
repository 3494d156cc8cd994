import { describe, expect, test } from "vitest";
import { DATA } from "../problem/testing/datasets";
import { LESSONS } from ".";
import { resolve } from "./lesson";
import { begin, plain } from "./testing/learner";
import { ROUTES } from "./testing/routes";

const BLANK = /NaN|undefined|null|–|∞/;

describe.each(LESSONS)("the lesson $id", (lesson) => {
  const steps = lesson.steps.map((step, k) => ({ step, title: step.title, ...ROUTES[lesson.id][k] }));

  test.skipIf(lesson.data === "course" && !DATA).each(steps)(
    "$title",
    async ({ step, tells, says, answer, misses, ways }) => {
      const { before, solution, after } = await begin(lesson, step);
      for (const text of [step.text, step.task]) expect(resolve(text, before)).not.toMatch(BLANK);
      if (tells) expect(resolve(step.text, before)).toMatch(tells);
      expect(await after()).toEqual({ kind: "open", hint: null });

      for (const route of misses) {
        const [{ kind, hint }, expected] = [await after(...route.slice(0, -1)), route.at(-1)];
        if (typeof expected === "string") expect.soft(kind).toBe(expected);
        else expect.soft({ kind, hint }).toEqual({ kind: "open", hint: expect.stringMatching(expected) });
        expect.soft(hint ?? "").not.toMatch(BLANK);
      }

      for (const route of [[solution, says], ...ways]) {
        const progress = await after(...route.slice(0, -1));
        expect.soft(plain(progress.outcome ?? JSON.stringify(progress))).toMatch(route.at(-1));
        expect.soft(progress.outcome ?? "").not.toMatch(BLANK);
        if (answer) expect.soft(step.guess.options[progress.answer]).toBe(answer);
      }
    },
  );
});
