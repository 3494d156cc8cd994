import { create } from "zustand";

/** Something that the user waits for, such as a read or an export. */
export interface Activity {
  label: string;
  /** Null while unknown. */
  progress: number | null;
  cancel?: () => void;
}

export const useActivity = create<{ current: Activity | null }>(() => ({ current: null }));

let latest = 0;

/** Shows progress for as long as `work` takes. */
export async function whileShowing<T>(
  label: string,
  work: (onProgress: (share: number) => void) => Promise<T>,
  cancel?: () => void,
): Promise<T> {
  const mine = ++latest;
  const show = (current: Activity | null): void => {
    if (mine === latest) useActivity.setState({ current });
  };
  show({ label, progress: null, cancel });
  try {
    return await work((progress) => show({ label, progress, cancel }));
  } finally {
    show(null);
  }
}
