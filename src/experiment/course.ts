import type { FileStamp } from "./project";

/** The course publishes its files without a licence, so Downhill links to them and does not ship them. */
export const COURSE_PAGE =
  "https://github.com/ntumlta/2017fall-ml-hw1/tree/17384cdfbbdbf48fdd9b326088e18c5b9734d7e4";
const COURSE_FOLDER = COURSE_PAGE.replace("github.com", "raw.githubusercontent.com").replace("/tree", "");

export const COURSE_FILES: FileStamp[] = [
  {
    name: "train.csv",
    size: 465573,
    sha256: "5916c36e98528936076eae69fae8225337bf387a4081b2066f1a7cb6ea1fe6fc",
  },
  {
    name: "test.csv",
    size: 192547,
    sha256: "9b1bf753d7c6439cc2000e2c30ed03cbe5d010f4b80751b5cb0e27ecdfcd8290",
  },
  { name: "ans.csv", size: 2264, sha256: "0f12c563b5e9ba63af1e455f3f5222f07a1cf869b4e5104771b2f1868a7d94f0" },
].map((stamp) => ({ ...stamp, url: `${COURSE_FOLDER}/${stamp.name}` }));
