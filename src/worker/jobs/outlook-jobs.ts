import type { Setup } from "../../experiment/schema";
import type { Work } from "../../math/work";
import { type NextAnswer, nextAnswer } from "../../training/outlook/next-answer";
import type { Context } from "../workspace";

export function* outlookAnswer(
  { workspace }: Context<NextAnswer | null>,
  setup: Setup,
): Work<NextAnswer | null> {
  const { task } = yield* workspace.cacheFor(setup);
  return yield* nextAnswer(workspace.dataset, task);
}
