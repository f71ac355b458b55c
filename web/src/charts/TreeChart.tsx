/** A tree from the top down. It starts with as much unfolded as fits, and scrolls if the user unfolds more. */
import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { TreeDiagram } from "../engine/messages";
import type { Interaction } from "./interaction";
import { Legend } from "./Legend";
import { useSize } from "./size";
import { Branch, NodeBox } from "./TreeParts";
import { boxesOf, FONT_PX, layOut, openWithin, type Placed } from "./treeLayout";
import "./tree.css";

/** A box is as wide as its text, so a tree that was drawn before its font arrived is measured again. */
const fontArrivals = signal(0);
document.fonts.addEventListener("loadingdone", () => fontArrivals.value++);

interface Props extends Pick<Interaction, "onFocus" | "litNodes"> {
  tree: TreeDiagram;
}

const ZOOM = { least: 0.82, most: 1.25 };

/** The keys of any tree widget. The node that a key leads to is the same one if it should fold or unfold. */
function targetOf(key: string, box: Placed, boxes: Placed[]): Placed | undefined {
  const index = boxes.indexOf(box);
  const targets: Record<string, Placed | undefined> = {
    ArrowDown: boxes[index + 1],
    ArrowUp: boxes[index - 1],
    ArrowRight: box.isOpen ? boxes[index + 1] : box,
    ArrowLeft: box.isOpen ? box : box.parent,
    Home: index > 0 ? boxes[0] : undefined,
    End: index < boxes.length - 1 ? boxes.at(-1) : undefined,
    Enter: box,
    " ": box,
  };
  return targets[key];
}

function Drawing({ tree, onFocus, litNodes }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const [chosen, setChosen] = useState<Record<string, boolean>>({});
  const [current, setCurrent] = useState("");
  const isFirstTouch = useRef(false);
  const sized = useMemo(() => boxesOf(tree.nodes), [tree, fontArrivals.value]);
  const usual = useMemo(
    () => openWithin(sized, width / ZOOM.least, height / ZOOM.least),
    [sized, width, height],
  );
  const { zoom, layout } = useMemo(() => {
    const within = (room: number) => layOut(sized[0], ({ key }) => chosen[key] ?? usual.has(key), room);
    const tight = within(0);
    const zoom = Math.max(ZOOM.least, Math.min(ZOOM.most, width / tight.width, height / tight.height));
    return { zoom, layout: within(height / zoom) };
  }, [sized, usual, chosen]);
  const { boxes } = layout;
  const lit = new Set(litNodes ?? []);
  const tabStop = boxes.find((box) => box.key === current) ?? boxes[0];
  const elementOf = (box: Placed) => frame.current?.querySelector<SVGElement>(`[data-node="${box.node.id}"]`);

  // A tree that is wider than its frame keeps the root, or the node just unfolded, in view.
  useLayoutEffect(() => {
    const scroller = frame.current?.firstElementChild;
    if (scroller) scroller.scrollLeft = zoom * tabStop.x - width / 2;
  }, [layout]);
  useLayoutEffect(() => () => onFocus?.(undefined), []);

  const toggle = (box: Placed) => box.children.length > 0 && setChosen({ ...chosen, [box.key]: !box.isOpen });
  const press = (event: KeyboardEvent, box: Placed) => {
    const target = targetOf(event.key, box, boxes);
    if (!target) return;
    event.preventDefault();
    if (target === box) toggle(box);
    else elementOf(target)?.focus();
  };
  const handlers = (box: Placed) => ({
    onPointerEnter: () => onFocus?.({ node: box.node.id }),
    onPointerLeave: (event: PointerEvent) => event.pointerType === "mouse" && onFocus?.(undefined),
    // A finger cannot hover, so its first tap only lights the node.
    onPointerDown: (event: PointerEvent) => {
      isFirstTouch.current = event.pointerType === "touch" && document.activeElement !== event.currentTarget;
    },
    onClick: () => isFirstTouch.current || toggle(box),
    onKeyDown: (event: KeyboardEvent) => press(event, box),
    onFocus: () => {
      setCurrent(box.key);
      onFocus?.({ node: box.node.id });
    },
    onBlur: () => onFocus?.(undefined),
  });

  return (
    <div ref={frame} class="chart">
      <div class="tree-scroller">
        <svg
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: the drawing is the widget
          role="tree"
          aria-label={tree.summary}
          width={Math.floor(zoom * layout.width)}
          height={Math.floor(zoom * layout.height)}
          viewBox={`0 0 ${layout.width} ${layout.height}`}
          font-size={FONT_PX}
          text-anchor="middle"
        >
          {boxes.map((box) => (
            <Branch key={box.key} box={box} allRows={tree.nodes[0].rows} isLit={lit.has(box.node.id)} />
          ))}
          {boxes.map((box) => {
            const { id, branch, label, test, tip } = box.node;
            const words = `${branch && `${branch}: `}${`${label} ${test}`.trim()}. ${tip}.`;
            return (
              <g
                key={box.key}
                role="treeitem"
                tabindex={box === tabStop ? 0 : -1}
                aria-level={box.depth + 1}
                aria-expanded={box.children.length > 0 ? box.isOpen : undefined}
                data-node={id}
                data-lit={lit.has(id) || undefined}
                transform={`translate(${box.x} ${box.y})`}
                {...handlers(box)}
              >
                <title>{words}</title>
                <NodeBox box={box} isLit={lit.has(id)} isNewest={id === tree.newest} />
              </g>
            );
          })}
        </svg>
      </div>
    </div>
  );
}

function Enlarged({ tree, onClose }: { tree: TreeDiagram; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="tree-dialog" aria-label={tree.summary} onClose={onClose}>
      <form method="dialog">
        <Legend legend={tree.legend} ramp={tree.ramp} />
        <button type="submit">Close</button>
      </form>
      <Drawing tree={tree} />
    </dialog>
  );
}

export function TreeChart(props: Props) {
  const [isLarge, setLarge] = useState(false);
  return (
    <div class="tree-chart">
      <button type="button" class="quiet tree-enlarge" aria-label="Enlarge" onClick={() => setLarge(true)} />
      <Drawing {...props} />
      {isLarge && <Enlarged tree={props.tree} onClose={() => setLarge(false)} />}
    </div>
  );
}
