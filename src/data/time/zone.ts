import { bisector } from "d3-array";
import { indicesWhere } from "../../math/vector";
import { isPresent } from "../statistics";

/** An offset from UTC in milliseconds, and the instant or the row from which it holds. */
export interface Shift {
  from: number;
  offset: number;
}

/** The offsets that a file's times were written with, by instant. The first also holds for all earlier times. */
export type Zone = Shift[];

export const fixedZone = (offset: number): Zone => [{ from: 0, offset }];
export const UTC = fixedZone(0);

const { right } = bisector(({ from }: Shift) => from);

export const offsetAt = (place: number, shifts: Shift[]): number =>
  shifts[right(shifts, place, 1) - 1].offset;

/** The time on the file's own clocks, to be read with `Date`'s UTC methods. */
export const localTime = (instant: number, zone: Zone): number => instant + offsetAt(instant, zone);

/** The instant at which the file's clocks show `local`. */
export const instantAt = (local: number, zone: Zone): number =>
  local - offsetAt(local - offsetAt(local, zone), zone);

/** The zone of some rows in any order, given the rows at which their offset changes. */
export function zoneOf(instants: Float64Array, byRow: Shift[]): Zone {
  const rows = byRow.length > 1 ? indicesWhere(instants.length, (row) => isPresent(instants[row])) : [];
  if (rows.length === 0) return fixedZone(byRow[0].offset);
  return joinZones([Array.from(rows, (row) => ({ from: instants[row], offset: offsetAt(row, byRow) }))]);
}

/** One zone for the times of several. Where they disagree about an instant, the first is right. */
const joinZones = (zones: Zone[]): Zone =>
  zones
    .flat()
    .sort((a, b) => a.from - b.from)
    .filter(({ from }, k, all) => from !== all[k - 1]?.from)
    .filter(({ offset }, k, all) => offset !== all[k - 1]?.offset);

/** The zone of several files' times taken together. */
export const sharedZone = (clocks: { instants: Float64Array; zone: Zone }[]): Zone => {
  const [{ zone }] = clocks;
  if (clocks.every((clock) => clock.zone.length === 1 && clock.zone[0].offset === zone[0].offset))
    return zone;
  return joinZones(
    clocks.map(({ instants, zone: own }) =>
      Array.from(instants.filter(isPresent), (from) => ({ from, offset: offsetAt(from, own) })),
    ),
  );
};
