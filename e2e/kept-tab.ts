import type { Page } from "@playwright/test";

// Loading the app, and compiling its code again, takes longer than most tests. So a tab is kept from one test to the next.

/** Runs in the page. It leaves the link's project on fresh panels, with no dialog, no notice and nothing stored. */
async function startOver(link: string) {
  const frame = () => new Promise(requestAnimationFrame);
  const has = (selector: string) => document.querySelector(selector);
  const clickAll = (selector: string) => {
    for (const button of document.querySelectorAll<HTMLElement>(selector)) button.click();
  };
  async function until(isSo: () => unknown) {
    do await frame();
    while (!isSo());
  }
  async function follow(fragment: string) {
    history.replaceState(null, "", location.pathname);
    location.replace(fragment);
    await new Promise((done) => addEventListener("hashchange", done, { once: true }));
    await frame();
  }
  async function storeOnly(...records: object[]) {
    const opening = indexedDB.open("downhill");
    await new Promise((done) => opening.addEventListener("success", done));
    const transaction = opening.result.transaction(["projects", "files"], "readwrite");
    for (const store of ["projects", "files"]) transaction.objectStore(store).clear();
    for (const record of records) transaction.objectStore("projects").put(record);
    await new Promise((done) => transaction.addEventListener("complete", done));
    opening.result.close();
  }

  await until(() => !has("dialog") || clickAll("dialog [aria-label=Close]"));
  await storeOnly();
  // An embed of no parts takes every panel down.
  await follow(`${link}&embed=`);
  await until(() => !has(".message") || clickAll(".message [aria-label=Dismiss]"));
  // Beside saved work, a link says when it is open.
  await storeOnly({ id: "other", savedAt: 1, title: "Other", sample: null, needs: [], json: "" });
  await follow(link);
  await until(() => has(".message[role=status]"));
  clickAll(".message [aria-label=Dismiss]");
  await storeOnly();
  sessionStorage.clear();
  getSelection()?.removeAllRanges();
  // The Tab key starts from the top again.
  document.body.tabIndex = -1;
  document.body.focus();
  document.body.removeAttribute("tabindex");
  scrollTo(0, 0);
}

/** Opens a link in a tab that an earlier test has used, as if nothing had happened there. */
export async function reopen(page: Page, address: string) {
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await page.evaluate(startOver, address.slice(address.indexOf("#")));
}

export async function putAside(page: Page) {
  for (const other of page.context().pages()) if (other !== page) await other.close();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  return page;
}
