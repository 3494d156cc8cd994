import type { FileRole, ReadSettings } from "../read-settings";
import { strangers, unsharedNames } from "../sheet/join";
import type { TableFile } from "../sheet/table-file";
import { best } from "../statistics";
import { givenRole, namedRole } from "./names";

/** A table without this column holds the daily figures of an hourly one. */
const HOUR_NAME = /^(?:hr|hour)$/i;

export type Roles = Map<TableFile, FileRole | "submission">;

export const withRole = (roles: Roles, role: FileRole | "submission"): TableFile[] =>
  [...roles.keys()].filter((table) => roles.get(table) === role);

/**
 * Each table's role: as set, or else as its columns and its name propose. What is left to train is joined.
 * They are compared with the `chosen` table, or else with the likeliest training file.
 */
export function proposeRoles(tables: TableFile[], settings: ReadSettings, chosen?: TableFile): Roles {
  const given = ({ file }: TableFile): FileRole | undefined => givenRole(settings, file.name);
  const named = ({ file }: TableFile): string | undefined => namedRole(file.name);
  const isForm = (table: TableFile): boolean =>
    !given(table) && table.width === 2 && named(table) === "submission";
  const forms = tables.every(isForm) ? [] : tables.filter(isForm);
  const rest = tables.filter((table) => !forms.includes(table));
  const candidates = rest.filter((table) => (given(table) ?? "train") === "train");
  // Names such as test1 and test2 tell nothing apart.
  const namesTell = new Set(rest.map((table) => given(table) ?? named(table))).size > 1;
  const standing = (table: TableFile): number =>
    given(table) ? 3 : named(table) === "train" ? 2 : Number(!named(table));
  const highest = Math.max(...candidates.map(standing));
  const main =
    chosen ??
    best(
      candidates.filter((table) => standing(table) === highest),
      ({ width }) => width,
    );

  const propose = (table: TableFile): FileRole => {
    const name = namesTell ? named(table)?.replace("held", "test") : undefined;
    if (!main || name === "train") return "train";
    const lacking = strangers(main, table);
    const lacksOne = lacking.length === 1 && unsharedNames(main, table).length === 1;
    if (lacksOne && !HOUR_NAME.test(lacking[0])) return "test";
    const isAlike = lacking.length * 2 <= main.width;
    return isAlike && (name === "test" || name === "validation") ? name : "train";
  };
  return new Map(
    tables.map((table) => [table, forms.includes(table) ? "submission" : (given(table) ?? propose(table))]),
  );
}
