import { InputError } from "../../data/input-error";
import { asFileName, saveFile } from "../save-file";
import { inLightColours } from "./theme";

// Built from DOM nodes and never from markup, so that a column or run name can only ever be text.

const SVG = "http://www.w3.org/2000/svg";
const FONT = "Helvetica, Arial, sans-serif";
const PAINT = ["fill", "stroke"];
const PADDING = 14;
const TITLE_HEIGHT = 36;
const LINE_HEIGHT = 18;
const PNG_SCALE = 3;

function element(tag: string, attributes: Record<string, string | number>, text?: string): SVGElement {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  if (text) node.textContent = text;
  return node;
}

/** A copy that needs no style sheet, with each canvas as an embedded image. */
function standalone(original: Element, left: number, top: number): SVGElement {
  const copy = original.cloneNode(true) as Element;
  const sources = original.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((node, k) => {
    const source = sources[k];
    for (const name of PAINT) {
      const isThemed =
        source.getAttribute(name)?.startsWith("var(") || (source as SVGElement).style.getPropertyValue(name);
      if (isThemed) node.setAttribute(name, getComputedStyle(source).getPropertyValue(name));
    }
    for (const name of ["style", "class", "tabindex"]) node.removeAttribute(name);
    const canvas = source instanceof SVGForeignObjectElement && source.querySelector("canvas");
    if (canvas) {
      const box = Object.fromEntries(
        ["x", "y", "width", "height"].map((name) => [name, source.getAttribute(name) ?? 0]),
      );
      const image = element("image", { ...box, preserveAspectRatio: "none" });
      image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", canvas.toDataURL());
      node.replaceWith(image);
    }
    if (node.matches("[data-screen-only], title, desc")) node.remove();
  });
  const group = element("g", { transform: `translate(${left} ${top})` });
  group.append(...copy.childNodes);
  return group;
}

function compose(figure: HTMLElement, title: string): { markup: string; width: number; height: number } {
  const plot = figure.querySelector<SVGSVGElement>(".plot svg:is(.recharts-surface, .diagram)");
  if (!plot) throw new InputError("There is no chart to save yet.");
  const width = plot.width.baseVal.value + 2 * PADDING;
  const ruler = document.createElement("canvas").getContext("2d");
  if (ruler) ruler.font = `12px ${FONT}`;
  const lengthOf = (text: string): number => ruler?.measureText(text).width ?? 7 * text.length;

  const parts = [
    element("text", { x: PADDING, y: 24, "font-size": 14, "font-weight": "bold" }, title),
    standalone(plot, PADDING, TITLE_HEIGHT),
  ];
  let [x, y] = [PADDING, TITLE_HEIGHT + plot.height.baseVal.value + LINE_HEIGHT];
  /** Reserves room on this line, or else on the next. */
  const place = (length: number): number => {
    if (x > PADDING && x + length > width - PADDING) [x, y] = [PADDING, y + LINE_HEIGHT];
    x += length;
    return x - length;
  };
  for (const item of figure.querySelectorAll(".legend li")) {
    const [swatch, name] = [item.querySelector("svg") as SVGSVGElement, item.textContent ?? ""];
    const indent = swatch.width.baseVal.value + 5;
    const left = place(indent + lengthOf(name) + 14);
    parts.push(
      standalone(swatch, left, y - 9),
      element("text", { x: left + indent, y, "font-size": 12 }, name),
    );
  }
  const note = figure.querySelector(".figure-note")?.cloneNode(true) as Element;
  for (const control of note.querySelectorAll("button:not(.term), [data-screen-only]")) control.remove();
  let line: SVGElement | undefined;
  x = Infinity;
  for (const word of note.textContent?.match(/\S+/g) ?? []) {
    if (place(lengthOf(`${word} `)) === PADDING) {
      line = element("text", { x: PADDING, y, "font-size": 11, fill: "#58616e" });
      parts.push(line);
    }
    line?.append(`${word} `);
  }

  const height = y + PADDING;
  const svg = element("svg", {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": FONT,
    fill: "#1a2029",
  });
  svg.append(element("rect", { width, height, fill: "#fff" }), ...parts);
  // Control characters may stand in a column's name, but not in XML.
  const markup = new XMLSerializer().serializeToString(svg).replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");
  return { markup, width, height };
}

export async function saveFigure(
  figure: HTMLElement,
  title: string,
  fileName: string,
  format: "svg" | "png",
): Promise<void> {
  const picture = inLightColours(figure, () => compose(figure, title));
  const svg = new Blob([picture.markup], { type: "image/svg+xml" });
  const name = `${asFileName(fileName)}.${format}`;
  if (format === "svg") return saveFile(svg, name);

  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(picture.width * PNG_SCALE, picture.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  saveFile(await canvas.convertToBlob(), name);
}
