/** The drawing of one node of a tree, and of the branch that leads to it. */

import type { TreeNode } from "../engine/messages";
import { colourOf, rampColour } from "./tones";
import { FOOT_PX, LINE_PX, type Placed } from "./treeLayout";

const PADDING = 5;
const COUNT_LETTER_PX = 5.6;
const WIDEST_BRANCH_PX = 11;

const colourAt = ({ amount, tone }: TreeNode) => (amount === undefined ? colourOf(tone) : rampColour(amount));

/** As thick as its share of all the rows. */
export function Branch({ box, allRows, isLit }: { box: Placed; allRows: number; isLit: boolean }) {
  const { parent, x, y, node } = box;
  if (!parent) return null;
  const start = parent.y + parent.height;
  const middle = (start + y) / 2 - 3;
  return (
    <path
      d={`M${parent.x} ${start}C${parent.x} ${middle} ${x} ${middle} ${x} ${y}`}
      fill="none"
      stroke={colourAt(node)}
      stroke-width={1.5 + (WIDEST_BRANCH_PX * node.rows) / allRows}
      stroke-opacity={isLit ? 1 : 0.4}
    />
  );
}

function Bar({ node, width, y }: { node: TreeNode; width: number; y: number }) {
  if (node.shares.length === 0)
    return <rect x={-width / 2} y={y} width={width} height={5} fill={colourAt(node)} />;
  let end = -width / 2;
  const parts = node.shares.map(([tone, share]) => {
    end += share * width;
    return (
      <rect key={tone} x={end - share * width} y={y} width={share * width} height={5} fill={colourOf(tone)} />
    );
  });
  return <g>{parts}</g>;
}

/** Drawn around the middle of its top edge. */
export function NodeBox({ box, isLit, isNewest }: { box: Placed; isLit: boolean; isNewest: boolean }) {
  const { node, lines, branch, width, height, children, isOpen } = box;
  const frame = { x: -width / 2, width, height, rx: node.is_leaf ? 7 : 3 };
  const usual = node.is_leaf ? colourAt(node) : "var(--muted)";
  const stroke = isLit ? "var(--ink)" : isNewest ? "var(--accent)" : usual;
  const foot = height - FOOT_PX;
  const isFolded = children.length > 0 && !isOpen;
  const count = node.rows.toLocaleString("en");
  const named = `${count} example${node.rows === 1 ? "" : "s"}`;
  return (
    <>
      <text
        y={-5}
        font-size={10}
        fill="var(--soft-ink)"
        stroke="var(--paper)"
        stroke-width={3}
        stroke-linejoin="round"
        paint-order="stroke"
      >
        {branch}
      </text>
      <rect {...frame} fill="var(--paper)" />
      <rect
        {...frame}
        fill={usual}
        fill-opacity={node.is_leaf ? 0.16 : 0}
        stroke={stroke}
        stroke-width={isLit || isNewest ? 2 : 1}
      />
      {lines.map((line, index) => (
        <text key={index} y={LINE_PX * (index + 1) + 1} font-weight={500} fill="var(--ink)">
          {line}
        </text>
      ))}
      <Bar node={node} width={width - 2 * PADDING} y={foot + 5} />
      <text y={foot + 20} font-size={9.5} fill="var(--soft-ink)">
        {!box.parent && named.length * COUNT_LETTER_PX < width ? named : count}
      </text>
      {(isFolded || node.is_cut) && (
        <g transform={`translate(0 ${height + 4})`}>
          <circle r={6} fill={isFolded ? "var(--soft-ink)" : "var(--raised)"} />
          <text y={isFolded ? 3.5 : 1} font-weight={600} fill={isFolded ? "var(--paper)" : "var(--ink)"}>
            {isFolded ? "+" : "…"}
          </text>
        </g>
      )}
    </>
  );
}
