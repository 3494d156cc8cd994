import { listed } from "../math/format";

const MAX_NAMES = 5;

export const quoted = (text: string): string => `“${text.length > 60 ? `${text.slice(0, 59)}…` : text}”`;

/** “a”, “b” and “c”, with a count in place of the end of a long list. */
export function quotedNames(names: string[]): string {
  const rest = names.length > MAX_NAMES ? [`${names.length - MAX_NAMES} more`] : [];
  return listed([...names.slice(0, MAX_NAMES).map(quoted), ...rest]);
}
