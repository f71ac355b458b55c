/** Where each node of a tree goes, and which nodes to unfold in the room that there is. */
import { hierarchy, tree as tidy } from "d3-hierarchy";
import type { TreeNode } from "../engine/messages";

export const FONT_PX = 11;
export const LINE_PX = 13;
/** What a box holds under its text: the bar and the row count. */
export const FOOT_PX = 24;
const MARGIN = { side: 3, top: 3, bottom: 12 };
const GAP_PX = 5;
const BETWEEN_LEVELS = { least: 26, most: 56 };
const LONGEST_TEXT = 20;
const LONGEST_LINE_PX = 66;
const MOST_MISFITS = 12;

export interface Box {
  node: TreeNode;
  /** The way from the root. Unlike an id, it stays the same when the tree is fitted anew. */
  key: string;
  children: Box[];
  lines: string[];
  branch: string;
  width: number;
  height: number;
  /** The width with that of the branch's label. */
  reach: number;
}

export interface Placed extends Box {
  x: number;
  y: number;
  depth: number;
  parent?: Placed;
  isOpen: boolean;
}

export interface Layout {
  /** Depth first, as they are read. */
  boxes: Placed[];
  width: number;
  height: number;
}

const shortened = (text: string) =>
  text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text;

/** Sizes a box for each node, in the nodes' order. */
export function boxesOf(nodes: TreeNode[]): Box[] {
  const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  pen.font = `500 ${FONT_PX}px ${getComputedStyle(document.body).fontFamily}`;
  const widthOf = (text: string) => pen.measureText(text).width;
  const boxes = new Map<number, Box>();
  for (const node of nodes) {
    const parts = [node.label, node.test].filter(Boolean).map(shortened);
    const lines = widthOf(parts.join(" ")) <= LONGEST_LINE_PX ? [parts.join(" ")] : parts;
    const width = Math.ceil(Math.max(20, ...[...lines, node.rows.toLocaleString("en")].map(widthOf))) + 10;
    const [parent, branch] = [boxes.get(node.parent), shortened(node.branch)];
    const key = parent ? `${parent.key}/${parent.children.length}` : "";
    const size = { width, height: LINE_PX * lines.length + FOOT_PX, reach: Math.max(width, widthOf(branch)) };
    const box: Box = { node, key, children: [], lines, branch, ...size };
    parent?.children.push(box);
    boxes.set(node.id, box);
  }
  return [...boxes.values()];
}

/** Levels move apart to fill `room`, within limits. */
export function layOut(root: Box, isOpen: (box: Box) => boolean, room = 0): Layout {
  const placed = tidy<Box>()
    .nodeSize([1, 1])
    .separation((a, b) => (a.data.reach + b.data.reach) / 2 + GAP_PX)(
    hierarchy(root, (box) => (isOpen(box) ? box.children : undefined)),
  );
  const all = placed.descendants();
  const left = Math.min(...all.map(({ x, data }) => x - data.reach / 2)) - MARGIN.side;
  const right = Math.max(...all.map(({ x, data }) => x + data.reach / 2)) + MARGIN.side;
  const heights: number[] = [];
  for (const { depth, data } of all) heights[depth] = Math.max(heights[depth] ?? 0, data.height);
  const filled = heights.reduce((sum, height) => sum + height, MARGIN.top + MARGIN.bottom);
  const spare = (room - filled) / Math.max(1, placed.height);
  const between = Math.floor(Math.min(BETWEEN_LEVELS.most, Math.max(BETWEEN_LEVELS.least, spare)));
  const boxes = new Map<Box | undefined, Placed>();
  placed.eachBefore(({ data, x, depth, parent, children }) => {
    const above = boxes.get(parent?.data);
    const y = above ? above.y + heights[depth - 1] + between : MARGIN.top;
    boxes.set(data, { ...data, x: x - left, y, depth, parent: above, isOpen: !!children });
  });
  return { boxes: [...boxes.values()], width: right - left, height: filled + between * placed.height };
}

/** The keys of the root and of those further nodes, taken in order, that can be open within this size. */
export function openWithin(boxes: Box[], width: number, height: number): Set<string> {
  const fits = (isOpen: (box: Box) => boolean) => {
    const layout = layOut(boxes[0], isOpen);
    return layout.width <= width && layout.height <= height;
  };
  if (fits(() => true)) return new Set(boxes.map((box) => box.key));
  const byId = new Map(boxes.map((box) => [box.node.id, box]));
  const open = new Set([boxes[0].key]);
  let misfits = 0;
  for (const id of new Set(boxes.map((box) => box.node.parent))) {
    const box = byId.get(id);
    const parent = box && byId.get(box.node.parent);
    if (!box || !parent || !open.has(parent.key)) continue;
    if (fits(({ key }) => key === box.key || open.has(key))) open.add(box.key);
    else if (++misfits === MOST_MISFITS) break;
  }
  return open;
}
