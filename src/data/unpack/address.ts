import { InputError } from "../input-error";

/** Where a file can be fetched by a page on another site, and what to call it. */
export interface FileAddress {
  url: URL;
  name: string;
  /** What to do if the host has no such file. */
  advice: string;
}

/** The links that people copy lead to a page, or to a redirect that other sites may not follow. */
const HOSTS: { link: RegExp; file(parts: string[], link: URL): string }[] = [
  {
    link: /^(?:www\.)?github\.com\/([^/]+\/[^/]+)\/(?:blob|raw)\/(.+)/,
    file: ([repository, path]) => `https://raw.githubusercontent.com/${repository}/${path}`,
  },
  {
    link: /^gist\.github\.com\/([^/]+\/[\da-f]+)(\/raw\/.+)?(?:\/raw)?\/?$/,
    file: ([gist, path], link) =>
      `https://gist.githubusercontent.com/${gist}${path ?? `/raw${gistFile(link)}`}`,
  },
  {
    link: /^(?:www\.)?dropbox\.com\/((?:s|scl\/fi)\/.+)/,
    file: ([path], { search }) => `https://dl.dropboxusercontent.com/${path}${search}`,
  },
  {
    link: /^docs\.google\.com\/spreadsheets\/(?:u\/\d+\/)?d\/e\/([\w-]+)/,
    file: ([id], link) => sheetAddress(`e/${id}/pub`, "output", link),
  },
  {
    link: /^docs\.google\.com\/spreadsheets\/(?:u\/\d+\/)?d\/([\w-]+)(?:\/(?:edit|view|preview|htmlview)?)?$/,
    file: ([id], link) => sheetAddress(`${id}/export`, "format", link),
  },
];

/** The file that a gist's link points at. `#file-wine-csv-L3` spells its name in small letters, with dashes for signs. */
function gistFile({ hash, searchParams }: URL): string {
  const anchor = /^#file-(.+?)(?:-L\d+)*$/.exec(hash)?.[1];
  const name = searchParams.get("file") ?? anchor?.replace(/-(?=[^-]*$)/, ".");
  return name ? `/${name}` : "";
}

const anchorOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}_]+/gu, "-");

/**
 * A gist's link loses the capitals and signs of its file's name, which only the gist's list of files has. `getJson`
 * fetches that. Gives another address to try for one that was not found, or null.
 */
export async function respelt(
  url: URL,
  getJson: (address: string) => Promise<unknown>,
): Promise<string | null> {
  const [, start, id] =
    /^(https:\/\/gist\.githubusercontent\.com\/[^/]+\/([\da-f]+)\/raw\/)[^/]+$/.exec(url.href) ?? [];
  if (!id) return null;
  const gist = await getJson(`https://api.github.com/gists/${id}`).catch(() => null);
  const names = gist instanceof Object && "files" in gist ? Object.keys(gist.files ?? {}) : [];
  const sought = nameOf(url);
  const name = names.find((each) => anchorOf(each) === anchorOf(sought));
  return name && !names.includes(sought) ? start + encodeURIComponent(name) : null;
}

/** Keeps the link's tab, and its choice of a whole workbook. */
function sheetAddress(path: string, formatKey: string, { hash, searchParams }: URL): string {
  const tab = new URLSearchParams(hash.slice(1)).get("gid") ?? searchParams.get("gid");
  const format = searchParams.get(formatKey) === "xlsx" ? "xlsx" : "csv";
  const query = new URLSearchParams({ ...(tab && { gid: tab, single: "true" }), [formatKey]: format });
  return `https://docs.google.com/spreadsheets/d/${path}?${query}`;
}

function parse(text: string): URL {
  try {
    const url = new URL(text);
    if (/^https?:$/.test(url.protocol)) return url;
  } catch {
    // Refused below, like an address of another kind.
  }
  throw new InputError("That is not a web address. It should start with https://.");
}

function nameOf({ host, pathname, searchParams }: URL): string {
  if (host === "docs.google.com")
    return `Google Sheet.${searchParams.get("output") ?? searchParams.get("format") ?? "csv"}`;
  if (host === "gist.githubusercontent.com" && pathname.endsWith("/raw")) return "Gist";
  const name = pathname.split("/").findLast(Boolean) ?? host;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** The file behind a link as it was copied. Giving it its own result changes nothing. */
export function fileAddress(text: string): FileAddress {
  const link = parse(text.trim());
  const [file] = HOSTS.flatMap((host) => {
    const match = host.link.exec(link.host + link.pathname);
    return match ? [new URL(host.file(match.slice(1), link))] : [];
  });
  const url = file ?? link;
  const advice =
    url.host === "gist.githubusercontent.com"
      ? "In the gist, copy the address of the file’s “Raw” button."
      : "Check the address.";
  return { url, name: nameOf(url), advice };
}
