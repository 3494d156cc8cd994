import type { ColumnSettings, ReadSettings } from "../../data/read-settings";
import { previewer } from "../../store/page";

export const settingsOf = ({ columns }: ReadSettings, column: string): ColumnSettings =>
  columns?.find((each) => each.column === column) ?? { column };

export function changeColumn(read: ReadSettings, column: string, change: Partial<ColumnSettings>): void {
  const changed = { ...settingsOf(read, column), ...change };
  const others = read.columns?.filter((each) => each.column !== column) ?? [];
  const columns = changed.type || changed.missing?.length ? [...others, changed] : others;
  previewer.reread({ columns: columns.length > 0 ? columns : undefined });
}
