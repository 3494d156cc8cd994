import { create } from "zustand";

/** Whether the first curves have been painted. Code that they do not need is not downloaded until then. */
export const useIsUnderWay = create<boolean>(() => false);
