/** `name`, or with the lowest number after it that none of `others` has. */
export function unlike(name: string, others: string[], maxLength: number): string {
  let candidate = name;
  for (let number = 2; others.includes(candidate); number++)
    candidate = `${name.slice(0, maxLength - ` ${number}`.length)} ${number}`;
  return candidate;
}
