import type { ReadSettings } from "../read-settings";
import { encodingOf } from "../sheet/text";
import { best } from "../statistics";
import type { Assignment } from "./assign";
import { findHolders } from "./evidence";
import { givenRole, legacyRole } from "./names";
import { canStack, lacksOnlyTarget, onlyIn, outlineOf } from "./outline";
import type { SourceFile } from "./sort";

// Formats 1 and 2 did not store their roles, so their rules must never change.

const named = ({ file }: SourceFile): string | undefined => legacyRole(file.name);

function propose(tables: SourceFile[], settings: ReadSettings, chosen?: SourceFile): Assignment["role"][] {
  const given = ({ file }: SourceFile): Assignment["role"] | undefined => givenRole(settings, file.name);
  const isSample = (table: SourceFile): boolean =>
    !given(table) && table.width === 2 && named(table) === "submission";
  const rest = tables.every(isSample) ? tables : tables.filter((table) => !isSample(table));
  const namesTell = new Set(rest.map((table) => given(table) ?? named(table))).size > 1;
  const candidates = rest.filter((table) => (given(table) ?? "train") === "train");
  const standing = (table: SourceFile): number =>
    given(table) ? 3 : named(table) === "train" ? 2 : Number(!named(table));
  const main = chosen ?? best(candidates, (table) => standing(table) - 1 / (table.width + 1));
  return tables.map((table) => {
    const word = namesTell ? named(table) : undefined;
    if (!rest.includes(table)) return "submission";
    if (given(table) || !main || word === "train") return given(table) ?? "train";
    if (lacksOnlyTarget(outlineOf(table), outlineOf(main))) return "test";
    const isAlike = onlyIn(outlineOf(main), outlineOf(table)).length * 2 <= main.width;
    return isAlike && (word === "test" || word === "validation") ? word : "train";
  });
}

/** `unansweredAmong` finds the tables whose target is empty. */
export async function legacyRoles(
  tables: SourceFile[],
  settings: ReadSettings,
  unansweredAmong: (tables: SourceFile[]) => Promise<SourceFile[]>,
): Promise<Assignment[]> {
  const trainers = (among: SourceFile[], main?: SourceFile): SourceFile[] =>
    propose(among, settings, main).flatMap((role, k) => (role === "train" ? among[k] : []));
  const asides = new Map<SourceFile, Assignment["aside"]>();
  for (const archive of new Set(tables.flatMap((table) => table.archive ?? []))) {
    const packed = tables.filter((table) => table.archive === archive);
    const main = best(trainers(packed), (table) =>
      named(table) === "train" ? table.file.size : -1 / table.file.size,
    );
    if (!main) continue;
    const joinable = trainers(packed, main);
    const within = await findHolders(joinable, [main], encodingOf(settings), true);
    for (const [k, table] of joinable.entries()) {
      const reason = canStack(outlineOf(main), outlineOf(table)) ? within[k].length > 0 && "rows" : "columns";
      if (reason) asides.set(table, { reason, beside: main.file.name });
    }
  }
  const used = tables.filter((table) => !asides.has(table));
  const roles = propose(used, settings);
  const unanswered = await unansweredAmong(trainers(used));
  return tables.map((table) => {
    if (asides.has(table)) return { role: "unused", aside: asides.get(table) };
    const isTest =
      unanswered.includes(table) && !givenRole(settings, table.file.name) && named(table) !== "train";
    return { role: isTest ? "test" : roles[used.indexOf(table)] };
  });
}
