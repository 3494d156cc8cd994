import { HILL_HEIGHT, type Projection } from "./camera";
import type { Terrain } from "./terrain";

/** A picture of tilted ground, and for each of its pixels what is there. */
export interface Rendering {
  width: number;
  height: number;
  /** Its pixels to one of the page's, each way. */
  density: number;
  colours: Uint8ClampedArray<ArrayBuffer>;
  /** Infinite beside the ground. */
  depths: Float32Array;
  us: Float32Array;
  vs: Float32Array;
}

export interface Look {
  /** Red, green and blue of each band. */
  bands: number[][];
  light: [number, number, number];
}

interface Corner {
  x: number;
  y: number;
  depth: number;
  u: number;
  v: number;
  z: number;
  /** 1 on level ground. */
  shade: number;
}

/** How much of a colour's brightness the light decides. */
const SHADING = 0.3;
/** A contour is a line of white, this strong and so many of the page's pixels wide. */
const CONTOUR = { strength: 0.3, width: 0.9 };

function cornersOf({ side, heights }: Terrain, project: Projection, density: number, look: Look): Corner[] {
  const [lightX, lightY, lightZ] = look.light;
  const slope = (at: number, step: number, place: number): number => {
    const [back, on] = [Number(place > 0), Number(place < side - 1)];
    return (
      ((heights[at + on * step] - heights[at - back * step]) * HILL_HEIGHT * (side - 1)) / (back + on) || 0
    );
  };
  return Array.from(heights, (z, at) => {
    const [column, row] = [at % side, Math.floor(at / side)];
    const [u, v] = [column / (side - 1), row / (side - 1)];
    const [x, y, depth] = project([u, v], z);
    const [east, north] = [slope(at, 1, column), slope(at, side, row)];
    const lit = (lightZ - east * lightX - north * lightY) / Math.sqrt(1 + east * east + north * north);
    return { x: x * density, y: y * density, depth, u, v, z, shade: 1 + SHADING * (lit / lightZ - 1) };
  });
}

/** Paints the ground triangle by triangle, each pixel keeping the nearest. It needs no WebGL, and is done once a view. */
export function render(
  terrain: Terrain,
  project: Projection,
  size: { width: number; height: number; density: number },
  look: Look,
): Rendering {
  const { density } = size;
  const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.round(side * density)));
  const picture: Rendering = {
    width,
    height,
    density,
    colours: new Uint8ClampedArray(4 * width * height),
    depths: new Float32Array(width * height).fill(Infinity),
    us: new Float32Array(width * height),
    vs: new Float32Array(width * height),
  };
  const { side, levels } = terrain;
  const corners = cornersOf(terrain, project, density, look);
  const edges = [-Infinity, ...levels, Infinity];
  for (let at = 0; at < corners.length - side; at++) {
    if (at % side === side - 1) continue;
    paint(picture, corners[at], corners[at + 1], corners[at + side + 1], edges, look.bands);
    paint(picture, corners[at], corners[at + side + 1], corners[at + side], edges, look.bands);
  }
  return picture;
}

/** Neighbouring triangles overlap by this share, so that rounding leaves no pixel between them. */
const SEAM = 1e-6;

function paint(
  picture: Rendering,
  a: Corner,
  b: Corner,
  c: Corner,
  edges: number[],
  bands: number[][],
): void {
  const { width, height, density, colours, depths, us, vs } = picture;
  const area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
  if (!area) return;
  // How the shares of b and of c change from pixel to pixel.
  const [bx, by, cx, cy] = [(c.y - a.y) / area, (a.x - c.x) / area, (a.y - b.y) / area, (b.x - a.x) / area];
  const [riseX, riseY] = [bx * (b.z - a.z) + cx * (c.z - a.z), by * (b.z - a.z) + cy * (c.z - a.z)];
  const lineHeight = CONTOUR.width * density * Math.sqrt(riseX * riseX + riseY * riseY);
  const left = Math.max(0, Math.round(Math.min(a.x, b.x, c.x)));
  const right = Math.min(width, Math.round(Math.max(a.x, b.x, c.x)));
  const bottom = Math.min(height, Math.round(Math.max(a.y, b.y, c.y)));
  let band = 0;
  for (let row = Math.max(0, Math.round(Math.min(a.y, b.y, c.y))); row < bottom; row++)
    for (let column = left; column < right; column++) {
      const ofB = bx * (column + 0.5 - a.x) + by * (row + 0.5 - a.y);
      const ofC = cx * (column + 0.5 - a.x) + cy * (row + 0.5 - a.y);
      const ofA = 1 - ofB - ofC;
      if (ofA < -SEAM || ofB < -SEAM || ofC < -SEAM) continue;
      const at = row * width + column;
      const depth = ofA * a.depth + ofB * b.depth + ofC * c.depth;
      if (depth >= depths[at]) continue;
      depths[at] = depth;
      us[at] = ofA * a.u + ofB * b.u + ofC * c.u;
      vs[at] = ofA * a.v + ofB * b.v + ofC * c.v;
      const z = ofA * a.z + ofB * b.z + ofC * c.z;
      while (z >= edges[band + 1]) band++;
      while (z < edges[band]) band--;
      const nearness = 1 - Math.min(z - edges[band], edges[band + 1] - z) / lineHeight;
      const white = nearness > 0 ? CONTOUR.strength * nearness : 0;
      const shade = (ofA * a.shade + ofB * b.shade + ofC * c.shade) * (1 - white);
      for (let k = 0; k < 3; k++) colours[4 * at + k] = bands[band][k] * shade + 255 * white;
      colours[4 * at + 3] = 255;
    }
}

/** Which of a rendering's pixels lies under one of the page's; -1 for none. */
export function pixelAt({ width, height, density }: Rendering, column: number, row: number): number {
  const [x, y] = [Math.floor(column * density), Math.floor(row * density)];
  return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : -1;
}
