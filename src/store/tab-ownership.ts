const TAB_KEY = "downhill-project";

let held: { id: string; release(): void } | undefined;

/**
 * Where to save work that continues the saved project `wanted`: in that project, unless another tab has it open.
 * Then, as for new work, in a new one. So two tabs never write over each other.
 */
export async function claim(wanted: string | null, prefix = ""): Promise<string> {
  if (wanted && held?.id === wanted) return wanted;
  const fresh = `${prefix}${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
  if (wanted && (await lock(wanted))) return wanted;
  await lock(fresh);
  return fresh;
}

function lock(id: string): Promise<boolean> {
  if (!navigator.locks) return Promise.resolve(false);
  return new Promise((answer) => {
    const hold = (granted: Lock | null): Promise<void> | undefined => {
      answer(granted !== null);
      if (!granted) return undefined;
      held?.release();
      return new Promise((release) => {
        held = { id, release };
      });
    };
    navigator.locks.request(`downhill-project-${id}`, { ifAvailable: true }, hold).catch(() => answer(false));
  });
}

/** The project that this tab had open before a reload. */
export function tabsOwnProject(): string | null {
  try {
    return sessionStorage.getItem(TAB_KEY);
  } catch {
    return null;
  }
}

export function rememberForTab(id: string): void {
  try {
    sessionStorage.setItem(TAB_KEY, id);
  } catch {
    // Without it, a reload opens the newest project, which is nearly always the same one.
  }
}
