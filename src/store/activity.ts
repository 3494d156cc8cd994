import { create } from "zustand";

/** Something that the user waits for, such as a read or an export. */
export interface Activity {
  label: string;
  /** Null while unknown. */
  progress: number | null;
  cancel?: () => void;
}

/** By the order in which they began. */
export const useActivities = create<Map<number, Activity>>(() => new Map());

let begun = 0;

/** Shows progress for as long as `work` takes. */
export async function whileShowing<T>(
  label: string,
  work: (onProgress: (share: number) => void) => Promise<T>,
  cancel?: () => void,
): Promise<T> {
  const id = begun++;
  let isOver = false;
  const show = (progress: number | null): void => {
    const activities = new Map(useActivities.getState());
    if (isOver) activities.delete(id);
    else activities.set(id, { label, progress, cancel });
    useActivities.setState(activities, true);
  };
  show(null);
  try {
    return await work(show);
  } finally {
    isOver = true;
    show(null);
  }
}
