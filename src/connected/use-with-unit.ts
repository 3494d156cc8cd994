import { labelOf, sampleOf } from "../experiment/samples";
import { useProject } from "../store/page";

/** A column's name with its unit, where that is known. */
export function useWithUnit(): (column: string) => string {
  const source = useProject((project) => project.source);
  const units = sampleOf(source)?.units ?? {};
  return (column) =>
    Object.hasOwn(units, column) ? `${labelOf(source, column)} (${units[column]})` : column;
}
