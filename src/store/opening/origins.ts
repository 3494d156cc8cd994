/** Where each downloaded file came from, so that a link to the work can say where to get it. */
export const origins = new WeakMap<File, string>();
